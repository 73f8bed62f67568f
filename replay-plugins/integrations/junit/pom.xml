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

  <artifactId>replay-junit</artifactId>
  <description>A JUnit Jupiter extension that gives each test its own tapes.</description>

  <properties>
    <module.name>dev.ccontrol.replay.junit</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.ccontrol</groupId>
      <artifactId>replay-agent</artifactId>
    </dependency>
    <!-- JUnit is the user's to choose: Maven would mix our version with theirs. -->
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>provided</scope>
    </dependency>
    <!-- The agent has these inside it only once it has been packaged. -->
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.bytebuddy</groupId>
      <artifactId>byte-buddy-agent</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.ccontrol</groupId>
      <artifactId>replay-test-support</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
