package dev.ccontrol.replay.spi;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.Observation;
import dev.ccontrol.replay.scenario.Scenario;
import java.nio.file.Path;

/**
 * The port for scenario and policy files. A name that ends in {@code .yaml} or {@code .yml} is
 * YAML, any other JSON. Reading fails with {@code E_IO} if a file cannot be read, and otherwise
 * names the file, line, field and cause. Thread-safe.
 */
public interface ScenarioFormat {
  /** Reads a scenario, and the policy file that it names. */
  Scenario readScenario(Path file, Review review);

  /**
   * Writes a scenario whole or not at all, and makes its folder.
   *
   * @param replace whether the file may exist already; if not, that is {@code E_IO}
   */
  void writeScenario(Scenario scenario, Path file, boolean replace);

  /**
   * Returns false for a document that is something else than a scenario: a list, or an object with
   * neither {@code run} nor {@code steps}. One that cannot be read may be a broken scenario.
   */
  boolean mayBeScenario(Path file);

  /** Throws {@code E_IO} if {@link #writeScenario} would, as far as that can be told beforehand. */
  void requireWritable(Path file, boolean replace);

  /** Reads a policy. */
  Policy readPolicy(Path file, Review review);

  /** Returns the size of an observation's screen as compact JSON, which a budget limits. */
  long snapshotBytes(Observation observation);

  /** Checks values while their place in the file is known. By default it accepts everything. */
  interface Review {
    /** Throws a {@link ReplayException} unless this names a key. */
    default void key(String name) {}

    /** Throws a {@link ReplayException} unless this is a usable regular expression. */
    default void pattern(String pattern) {}

    /** Is told of a field that is ignored. */
    default void warn(String message) {}

    /** Is told of each place where a file that the document names is looked for. */
    default void dependsOn(Path file) {}
  }
}
