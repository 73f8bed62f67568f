<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.ccontrol</groupId>
    <artifactId>replay-plugins</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>replay-store-jdbc</artifactId>
  <description>Keeps tapes in SQLite or PostgreSQL.</description>

  <properties>
    <module.name>dev.ccontrol.replay.jdbc</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.ccontrol</groupId>
      <artifactId>replay-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.ccontrol</groupId>
      <artifactId>replay-test-support</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
      <version>3.53.4.0</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <version>42.7.13</version>
      <scope>runtime</scope>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>dev.ccontrol</groupId>
      <artifactId>replay-store-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- One jar with both drivers, for a plugins folder. -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <shadedArtifactAttached>true</shadedArtifactAttached>
              <shadedClassifierName>plugin</shadedClassifierName>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <includes>
                  <include>org.xerial:sqlite-jdbc</include>
                  <include>org.postgresql:postgresql</include>
                </includes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>org.*:*</artifact>
                  <excludes>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/services/java.sql.Driver</exclude>
                    <exclude>META-INF/versions/**</exclude>
                    <exclude>org/sqlite/native/Windows/**</exclude>
                  </excludes>
                </filter>
              </filters>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- replay-cli writes the notices of these jars, so keep them the same as those above. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <echo file="${project.build.directory}/bundled-jars.txt"
                      message="${org.xerial:sqlite-jdbc:jar}:${org.postgresql:postgresql:jar}"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
