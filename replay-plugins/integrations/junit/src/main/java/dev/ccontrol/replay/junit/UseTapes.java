package dev.ccontrol.replay.junit;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.mode.FallbackMode;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.shim.Shims;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Records and replays the {@link #programs} that each test starts, however deep in a library.
 *
 * <pre>{@code
 * @UseTapes(programs = "git")
 * class VersionTest {
 *   @Test
 *   void readsTheVersion() throws Exception {
 *     assertEquals(0, new ProcessBuilder("git", "--version").start().waitFor());
 *   }
 * }
 * }</pre>
 *
 * <p>A test and its lifecycle methods may also take a {@link Replay}, and {@link Shims} if any
 * program is named, as parameters.
 *
 * <p>Each test is a scope with tapes under {@code FOLDER/CLASS/METHOD}, and {@code @BeforeAll} and
 * {@code @AfterAll} share one under {@code FOLDER/CLASS/class}. Nothing is recorded unless {@code
 * -Dccontrol.record=new|overwrite}, this annotation or {@code CCONTROL_RECORD} says so, in that
 * order. A test that fails saves nothing, and a miss fails the test even if it was caught. The
 * annotation nearest to a test counts, whole.
 *
 * <p>{@code CLASS} is the full class name. A parameterized test has a folder {@code case-ARGUMENTS}
 * for each case, named after its display name without the index, and a repeated test has a numbered
 * one. Constructors and field initializers belong to the test from JUnit 5.12 on. Before that, or
 * with one instance for the class, they belong to the class.
 *
 * <p>The properties are JUnit's configuration parameters, so {@code junit-platform.properties} can
 * set them too. {@code ccontrol.usage} names a folder for {@code tapes prune}. At the end of the
 * run, the {@code System.Logger} named {@code dev.ccontrol} lists the new and unused tapes. Tests
 * without {@link #customizers} share their loaded tapes, so one that edits tapes must call {@code
 * replay.reload()}.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@ExtendWith({TapesExtension.class, ConstructorExtension.class})
public @interface UseTapes {
  /**
   * The tapes' folder or a store's URL. By default {@code -Dccontrol.tapes}, else {@code
   * src/test/resources/tapes}.
   */
  String tapes() default "";

  /** The record mode; at most one. */
  RecordMode[] record() default {};

  /**
   * What a miss does while recording is disabled; at most one. {@code -Dccontrol.fallback} beats
   * it.
   */
  FallbackMode[] fallback() default {};

  /**
   * The file names of the programs whose starts by {@code ProcessBuilder} and {@code Runtime.exec}
   * are recorded or replayed. Other programs run for real, and get shims for these. Without any,
   * the JVM is not instrumented.
   */
  String[] programs() default {};

  /** More programs for which the injected {@link Shims} stand in. */
  String[] shims() default {};

  /** Classes with a constructor without parameters, applied in order to each test's builder. */
  Class<? extends ReplayCustomizer>[] customizers() default {};

  /** Whether a miss that the test or the code under test caught still fails it. */
  boolean failOnCaughtMiss() default true;
}
