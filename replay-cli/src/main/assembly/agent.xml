<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0"
          xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <!-- The agent holds the other jars whole, so that it works wherever it is copied. -->
  <id>agent</id>
  <formats>
    <format>jar</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <files>
    <file>
      <source>${project.build.outputDirectory}/dev/ccontrol/replay/cli/agent/AgentLauncher.class</source>
      <outputDirectory>dev/ccontrol/replay/cli/agent</outputDirectory>
    </file>
    <file>
      <source>${project.build.directory}/whole/ccontrol.jar</source>
      <outputDirectory>dev/ccontrol/replay/cli/agent</outputDirectory>
    </file>
  </files>
  <dependencySets>
    <dependencySet>
      <outputDirectory>dev/ccontrol/replay/cli/agent</outputDirectory>
      <outputFileNameMapping>replay-api.jar</outputFileNameMapping>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>dev.ccontrol:replay-api</include>
      </includes>
    </dependencySet>
  </dependencySets>
</assembly>
