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

  <artifactId>replay-plugins</artifactId>
  <description>Parent of what plugs in or assembles.</description>
  <packaging>pom</packaging>

  <modules>
    <module>benchmarks</module>
    <module>bom</module>
    <module>builtins</module>
    <module>example-plugin</module>
    <module>junit</module>
    <module>project-checks</module>
    <module>shims</module>
    <module>starter</module>
    <module>store-jdbc</module>
    <module>store-testkit</module>
    <module>test-support</module>
  </modules>
</project>
