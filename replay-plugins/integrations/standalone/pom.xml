<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.ccontrol</groupId>
    <artifactId>replay-plugins</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>replay-standalone</artifactId>
  <description>The library, shims, interception and the JUnit extension in one jar, with their libraries relocated.</description>

  <properties>
    <module.name>dev.ccontrol.replay.standalone</module.name>
  </properties>

  <dependencies>
    <!-- It stays a jar of its own, since plugins depend on it too. -->
    <dependency>
      <groupId>dev.ccontrol</groupId>
      <artifactId>replay-api</artifactId>
    </dependency>
    <!-- It cannot be relocated: its native code finds its classes by name. -->
    <dependency>
      <groupId>net.java.dev.jna</groupId>
      <artifactId>jna</artifactId>
    </dependency>
    <!-- This goes into the jar with all that it needs, so users are not given it again. -->
    <dependency>
      <groupId>dev.ccontrol</groupId>
      <artifactId>replay-junit</artifactId>
      <optional>true</optional>
    </dependency>
    <!-- The schema validator's relocated logger would warn that it finds no provider. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.17</version>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Shading replaces the jar, and must not start from the result of an earlier build. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <excludes>
                  <exclude>dev.ccontrol:replay-api</exclude>
                  <exclude>net.java.dev.jna:jna</exclude>
                  <exclude>org.jspecify:jspecify</exclude>
                  <exclude>com.google.errorprone:error_prone_annotations</exclude>
                  <exclude>com.google.j2objc:j2objc-annotations</exclude>
                </excludes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/maven/**</exclude>
                    <exclude>META-INF/native-image/**</exclude>
                    <exclude>META-INF/proguard/**</exclude>
                    <exclude>META-INF/versions/**</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>org.jetbrains.pty4j:pty4j</artifact>
                  <includes>
                    <include>resources/com/pty4j/native/linux/**</include>
                  </includes>
                </filter>
              </filters>
              <relocations>
                <relocation>
                  <pattern>com.ethlo</pattern>
                  <shadedPattern>dev.ccontrol.shaded.com.ethlo</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.fasterxml</pattern>
                  <shadedPattern>dev.ccontrol.shaded.com.fasterxml</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.github.difflib</pattern>
                  <shadedPattern>dev.ccontrol.shaded.com.github.difflib</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.google</pattern>
                  <shadedPattern>dev.ccontrol.shaded.com.google</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.networknt</pattern>
                  <shadedPattern>dev.ccontrol.shaded.com.networknt</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>de.marhali</pattern>
                  <shadedPattern>dev.ccontrol.shaded.de.marhali</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>jakarta.inject</pattern>
                  <shadedPattern>dev.ccontrol.shaded.jakarta.inject</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.aopalliance</pattern>
                  <shadedPattern>dev.ccontrol.shaded.org.aopalliance</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.slf4j</pattern>
                  <shadedPattern>dev.ccontrol.shaded.org.slf4j</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.yaml</pattern>
                  <shadedPattern>dev.ccontrol.shaded.org.yaml</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>resources/com/pty4j</pattern>
                  <shadedPattern>dev/ccontrol/shaded/pty4j</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>jsv-messages</pattern>
                  <shadedPattern>dev/ccontrol/shaded/jsv-messages</shadedPattern>
                </relocation>
              </relocations>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE.txt</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <manifestEntries>
                    <Automatic-Module-Name>${module.name}</Automatic-Module-Name>
                    <Implementation-Version>${project.version}</Implementation-Version>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
