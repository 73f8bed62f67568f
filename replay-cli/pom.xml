<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.ccontrol</groupId>
    <artifactId>ccontrol</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>replay-cli</artifactId>
  <description>The ccontrol command and its distribution.</description>

  <properties>
    <module.name>dev.ccontrol.replay.cli</module.name>
    <!-- It ships as an archive, and its classes are no API. -->
    <unpublished>true</unpublished>
    <!-- Failsafe no longer obeys -DskipTests by itself. -->
    <skipTests>false</skipTests>
    <skipITs>${skipTests}</skipITs>
    <mcp.version>2.2.0</mcp.version>
    <jte.version>3.2.3</jte.version>
    <maven.build.timestamp.format>yyyy-MM-dd'T'HH:mm:ss.SSSX</maven.build.timestamp.format>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.ccontrol</groupId>
      <artifactId>replay-starter</artifactId>
      <!-- Nothing in these runs, and every jar on the classpath is opened at each start. -->
      <exclusions>
        <exclusion>
          <groupId>com.google.code.findbugs</groupId>
          <artifactId>jsr305</artifactId>
        </exclusion>
        <exclusion>
          <groupId>com.google.errorprone</groupId>
          <artifactId>error_prone_annotations</artifactId>
        </exclusion>
        <exclusion>
          <groupId>com.google.guava</groupId>
          <artifactId>listenablefuture</artifactId>
        </exclusion>
        <exclusion>
          <groupId>com.google.j2objc</groupId>
          <artifactId>j2objc-annotations</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.checkerframework</groupId>
          <artifactId>checker-qual</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.jetbrains</groupId>
          <artifactId>annotations</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.ccontrol</groupId>
      <artifactId>replay-shims</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.ccontrol</groupId>
      <artifactId>replay-agent</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>gg.jte</groupId>
      <artifactId>jte-runtime</artifactId>
      <version>${jte.version}</version>
    </dependency>
    <!-- These ship in lib/mcp. They use the Jackson, validator and SLF4J that the starter brings. -->
    <dependency>
      <groupId>io.modelcontextprotocol.sdk</groupId>
      <artifactId>mcp-core</artifactId>
      <version>${mcp.version}</version>
      <exclusions>
        <exclusion>
          <groupId>com.fasterxml.jackson.core</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.slf4j</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.modelcontextprotocol.sdk</groupId>
      <artifactId>mcp-json-jackson2</artifactId>
      <version>${mcp.version}</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- Only the build's LambdaCompiler uses it. -->
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.ccontrol</groupId>
      <artifactId>replay-test-support</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- Built first but kept off the classpath: one ships in plugins/, and tests drop the other there. -->
    <dependency>
      <groupId>dev.ccontrol</groupId>
      <artifactId>replay-store-jdbc</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.ccontrol</groupId>
      <artifactId>replay-example-plugin</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>gg.jte</groupId>
        <artifactId>jte-maven-plugin</artifactId>
        <version>${jte.version}</version>
        <configuration>
          <sourceDirectory>${project.basedir}/src/main/jte</sourceDirectory>
          <contentType>Html</contentType>
          <packageName>dev.ccontrol.replay.cli.report</packageName>
          <trimControlStructures>true</trimControlStructures>
        </configuration>
        <executions>
          <execution>
            <phase>generate-sources</phase>
            <goals>
              <goal>generate</goal>
            </goals>
          </execution>
        </executions>
        <dependencies>
          <!-- The templates are in Java, so the first build need not fetch Kotlin's compiler. -->
          <dependency>
            <groupId>gg.jte</groupId>
            <artifactId>jte-kotlin</artifactId>
            <version>${jte.version}</version>
            <exclusions>
              <exclusion>
                <groupId>org.jetbrains.kotlin</groupId>
                <artifactId>*</artifactId>
              </exclusion>
            </exclusions>
          </dependency>
        </dependencies>
      </plugin>
      <!-- Looking for plugins opens every jar, and thirty would take a tenth of a short run. -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/whole/ccontrol.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <excludes>
                  <!-- Plugins are compiled against it. -->
                  <exclude>dev.ccontrol:replay-api</exclude>
                  <!-- Only `mcp` needs these, and the agent holds a copy of this jar. -->
                  <exclude>io.modelcontextprotocol.sdk:*</exclude>
                  <exclude>io.projectreactor:*</exclude>
                  <exclude>org.reactivestreams:*</exclude>
                </excludes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/versions/**</exclude>
                    <exclude>resources/com/pty4j/native/darwin/**</exclude>
                    <exclude>resources/com/pty4j/native/win/**</exclude>
                    <exclude>com/sun/jna/win32-*/**</exclude>
                  </excludes>
                </filter>
              </filters>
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
                  <mainClass>dev.ccontrol.replay.cli.Main</mainClass>
                  <manifestEntries>
                    <!-- Here the store needs no class loader of its own, and is in the class-data archive. -->
                    <Class-Path>replay-api-${project.version}.jar ../plugins/store-jdbc.jar</Class-Path>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <id>compile-lambdas</id>
            <phase>package</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>dev.ccontrol.replay.cli.packaging.LambdaCompiler</mainClass>
              <classpathScope>compile</classpathScope>
              <arguments>
                <argument>${project.build.directory}/whole/ccontrol.jar</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.7.1</version>
        <configuration>
          <appendAssemblyId>false</appendAssemblyId>
          <attach>false</attach>
          <tarLongFileMode>posix</tarLongFileMode>
        </configuration>
        <executions>
          <execution>
            <id>agent</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>ccontrol-agent</finalName>
              <recompressZippedFiles>false</recompressZippedFiles>
              <descriptors>
                <descriptor>src/main/assembly/agent.xml</descriptor>
              </descriptors>
              <archive>
                <manifestEntries>
                  <Premain-Class>dev.ccontrol.replay.cli.agent.AgentLauncher</Premain-Class>
                  <Can-Retransform-Classes>true</Can-Retransform-Classes>
                </manifestEntries>
              </archive>
            </configuration>
          </execution>
          <execution>
            <id>distribution</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>ccontrol</finalName>
              <descriptors>
                <descriptor>src/main/assembly/distribution.xml</descriptor>
              </descriptors>
            </configuration>
          </execution>
          <execution>
            <id>archive</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>ccontrol-${project.version}</finalName>
              <descriptors>
                <descriptor>src/main/assembly/archive.xml</descriptor>
              </descriptors>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <!-- Writing over the jars instead would crash a ccontrol that is running from them. -->
          <execution>
            <id>remove-old-distribution</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <delete file="${project.build.directory}/ccontrol.built"/>
                <delete dir="${project.build.directory}/ccontrol/lib"/>
                <delete dir="${project.build.directory}/ccontrol/bin"/>
                <delete file="${project.build.directory}/ccontrol/plugins/store-jdbc.jar"/>
              </target>
            </configuration>
          </execution>
          <execution>
            <id>man-page-and-notices</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <property name="libraries" refid="maven.runtime.classpath"/>
                <loadfile property="drivers" srcFile="${project.basedir}/../replay-plugins/store-jdbc/target/bundled-jars.txt"/>
                <loadfile property="agent" srcFile="${project.basedir}/../replay-plugins/integrations/agent/target/bundled-jars.txt"/>
                <java classname="dev.ccontrol.replay.cli.ArchiveDocuments" classpathref="maven.runtime.classpath"
                      fork="true" failonerror="true" logError="true">
                  <jvmarg value="-XX:TieredStopAtLevel=1"/>
                  <arg value="${project.build.directory}/documents"/>
                  <arg value="${project.version}"/>
                  <arg value="${project.build.outputTimestamp}"/>
                  <arg value="${settings.localRepository}"/>
                  <arg value="${project.basedir}/src/main/licenses"/>
                  <arg value="${libraries}:${drivers}:${agent}"/>
                </java>
              </target>
            </configuration>
          </execution>
          <!-- bin/ccontrol builds again when a source is newer than this file. -->
          <execution>
            <id>date-distribution</id>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <touch file="${project.build.directory}/ccontrol.built"
                       datetime="${maven.build.timestamp}" pattern="${maven.build.timestamp.format}"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <argLine>${test.jvm.options}</argLine>
          <!-- Each test has a folder of its own, and a third JVM uses the time in which the others wait. -->
          <forkCount>3</forkCount>
          <workingDirectory>${project.build.directory}/fork-${surefire.forkNumber}</workingDirectory>
          <systemPropertyVariables>
            <project.root>${maven.multiModuleProjectDirectory}</project.root>
            <project.version>${project.version}</project.version>
          </systemPropertyVariables>
          <environmentVariables>
            <XDG_CACHE_HOME>${project.build.directory}/xdg-cache</XDG_CACHE_HOME>
            <XDG_STATE_HOME>${project.build.directory}/xdg-state</XDG_STATE_HOME>
          </environmentVariables>
          <properties>
            <configurationParameters>
              junit.jupiter.execution.timeout.default = 3m
              jqwik.database =
            </configurationParameters>
          </properties>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
