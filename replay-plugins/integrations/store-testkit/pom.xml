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

  <artifactId>replay-store-testkit</artifactId>
  <description>The test suite that every tape store must pass.</description>

  <properties>
    <module.name>dev.ccontrol.replay.testkit</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.ccontrol</groupId>
      <artifactId>replay-api</artifactId>
    </dependency>
    <!-- JUnit is the user's to choose: Maven would mix our version with theirs. -->
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.ccontrol</groupId>
      <artifactId>replay-store-fs</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
