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
  <description>Parent of the plugins, the integrations and the modules that serve the build.</description>
  <packaging>pom</packaging>

  <modules>
    <!-- Plugins: found through ServiceLoader. -->
    <module>builtins</module>
    <module>example-plugin</module>
    <module>store-jdbc</module>

    <!-- Integrations: what a project depends on to use ccontrol. -->
    <module>integrations/agent</module>
    <module>integrations/bom</module>
    <module>integrations/junit</module>
    <module>integrations/shims</module>
    <module>integrations/standalone</module>
    <module>integrations/starter</module>
    <module>integrations/store-testkit</module>

    <!-- Not published: these only serve the build. -->
    <module>build-only/benchmarks</module>
    <module>build-only/project-checks</module>
    <module>build-only/test-support</module>
  </modules>
</project>
