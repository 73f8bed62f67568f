package dev.ccontrol.replay.junit;

/** Words the command that records a test or a class again, for the build tool that runs it. */
final class RecordCommand {
  private RecordCommand() {}

  /**
   * Returns the line for Maven or Gradle, or both if neither is running.
   *
   * @param modeIsSet whether the annotation or a property names a record mode, which beats the
   *     variable
   */
  static String advice(TestIdentity test, boolean modeIsSet) {
    String what = test.method() == null ? "class" : "test";
    String type = test.testClass().getName();
    String maven =
        "mvn test -Dtest='"
            + type
            + (test.method() == null ? "" : "#" + test.method())
            + "' -Dccontrol.record=overwrite";
    // Gradle hands its variables to the tests, but not its -D options.
    String gradle =
        (modeIsSet ? "JAVA_TOOL_OPTIONS=-Dccontrol.record=overwrite" : "CCONTROL_RECORD=overwrite")
            + " ./gradlew test --tests '"
            + type
            + (test.method() == null ? "" : "." + test.method())
            + "'";
    if (System.getProperty("org.gradle.test.worker") != null) {
      return "To record this " + what + ": " + gradle;
    }
    if (System.getProperty("surefire.test.class.path") != null) {
      return "To record this " + what + ": " + maven;
    }
    return "To record this " + what + " with Gradle: " + gradle + "\nWith Maven: " + maven;
  }
}
