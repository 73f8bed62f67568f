package dev.ccontrol.replay.junit;

import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.spi.ScopeOwner;
import dev.ccontrol.replay.spi.shim.ReplayedRepositories;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * Advises on a miss in a JUnit user's terms.
 *
 * @param modeIsSet whether the annotation or a property names a record mode, which beats the
 *     variable
 * @param setUpWasReplayed whether a class around the test has had a call answered from a tape
 */
record TestAdvice(TestIdentity test, boolean modeIsSet, BooleanSupplier setUpWasReplayed)
    implements ScopeOwner {
  /** Returns the command for Maven or Gradle, or both if neither is running. */
  @Override
  public String howToRecord() {
    String what = test.method() == null ? "class" : "test";
    String maven = "mvn test -Dtest=" + selector("#") + " -Dccontrol.record=overwrite";
    // Gradle hands its variables to the tests, but not its -D options.
    String gradle =
        (modeIsSet ? "JAVA_TOOL_OPTIONS=-Dccontrol.record=overwrite" : "CCONTROL_RECORD=overwrite")
            + " ./gradlew test --tests "
            + selector(".");
    if (System.getProperty("org.gradle.test.worker") != null) {
      return "To record this " + what + ": " + gradle;
    }
    if (System.getProperty("surefire.test.class.path") != null) {
      return "To record this " + what + ": " + maven;
    }
    return "To record this " + what + " with Gradle: " + gradle + "\nWith Maven: " + maven;
  }

  private String selector(String separator) {
    String name =
        test.testClass().getName() + (test.method() == null ? "" : separator + test.method());
    return "'" + name.replace("'", "'\\''") + "'";
  }

  @Override
  public Optional<String> whyNotLive(Launch launch) {
    return setUpWasReplayed.getAsBoolean()
        ? ReplayedRepositories.whyNotLive(launch)
        : Optional.empty();
  }

  @Override
  public String reword(String message) {
    return BuilderWording.of(message);
  }

  @Override
  public boolean isGone(String scope) {
    String[] parts = scope.split("/", 3);
    if (parts.length < 2) {
      return false;
    }
    return parts[0].equals(test.classFolder())
        ? !test.hasMethodFor(parts[1])
        : !classExists(parts[0]);
  }

  /** The folder of a nested class begins with the name of the top-level one. */
  private boolean classExists(String folder) {
    ClassLoader loader = test.testClass().getClassLoader();
    for (String path = folder.replace('.', '/');
        !path.isEmpty();
        path = path.replaceFirst("/?[^/]*$", "")) {
      if (loader.getResource(path + ".class") != null) {
        return true;
      }
    }
    return false;
  }
}
