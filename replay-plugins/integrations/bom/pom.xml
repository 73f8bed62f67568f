<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent: whoever imports this would get the parent's versions of JUnit, Jackson and Guice too. -->
  <groupId>dev.ccontrol</groupId>
  <artifactId>replay-bom</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>

  <description>Keeps ccontrol's artifacts at one version.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.ccontrol</groupId>
        <artifactId>replay-agent</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ccontrol</groupId>
        <artifactId>replay-api</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ccontrol</groupId>
        <artifactId>replay-builtins</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ccontrol</groupId>
        <artifactId>replay-engine</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ccontrol</groupId>
        <artifactId>replay-junit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ccontrol</groupId>
        <artifactId>replay-pty-adapter</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ccontrol</groupId>
        <artifactId>replay-shims</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ccontrol</groupId>
        <artifactId>replay-standalone</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ccontrol</groupId>
        <artifactId>replay-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ccontrol</groupId>
        <artifactId>replay-store-fs</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ccontrol</groupId>
        <artifactId>replay-store-jdbc</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.ccontrol</groupId>
        <artifactId>replay-store-testkit</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <!-- So that "mvn spotless:apply" can pass through this module. -->
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
