// The same project for Gradle, which ".ci/install-check --all" builds if Gradle is installed.
plugins { java }

repositories {
  maven { url = uri(property("ccontrol.repository")!!); content { includeGroup("dev.ccontrol") } }
  mavenCentral()
}

dependencies {
  testImplementation("dev.ccontrol:replay-standalone:${property("ccontrol.version")}")
  testImplementation("org.junit.jupiter:junit-jupiter:5.14.5")
  testRuntimeOnly("org.junit.platform:junit-platform-launcher")
}

tasks.test {
  useJUnitPlatform()
  testLogging { showStandardStreams = true; setExceptionFormat("full") }
}

tasks.test { jvmArgs("-XX:+EnableDynamicAgentLoading", "--enable-native-access=ALL-UNNAMED", "-Dsun.misc.unsafe.memory.access=allow") }
