package dev.ccontrol.replay.spi.agent;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.spi.agent.JdkHooks.Hook;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Intercepts programs on every thread until the JVM ends, for the Java agent. */
public final class JvmInterception {
  private final Replay replay;
  private final TapedPrograms programs;
  private final Consumer<ReplayException> report;
  private volatile @Nullable ReplayException failure;

  private JvmInterception(Replay replay, List<String> names, Consumer<ReplayException> report) {
    this.replay = replay;
    this.programs = new TapedPrograms(names, List.of(), () -> replay);
    this.report = report;
  }

  /** Takes what the JVM gave the agent, so that none has to be attached. */
  public static void use(Instrumentation jvm) {
    JdkHooks.use(jvm);
  }

  /**
   * Begins to intercept, and has the replay closed after the application's shutdown hooks. Call it
   * on the main thread, whose end by an exception counts as a failed run, as does an exit with
   * another status than 0. After a miss, the JVM exits with that one's status.
   *
   * @param report told at the exit of the first miss, or of a save that failed
   */
  public static void begin(Replay replay, List<String> names, Consumer<ReplayException> report) {
    new JvmInterception(replay, names, report).install();
  }

  private void install() {
    Thread main = Thread.currentThread();
    JdkHooks.install(
        List.of(
            new Hook("java.lang.Shutdown", "exit", "(I)V", status -> failIf(!status.equals(0))),
            new Hook(
                "java.lang.Thread",
                "dispatchUncaughtException",
                "(Ljava/lang/Throwable;)V",
                thread -> failIf(thread.equals(main))),
            // The JVM runs these two in turn, once all shutdown hooks have ended.
            new Hook("java.io.DeleteOnExitHook", "runHooks", "()V", none -> save()),
            new Hook("jdk.internal.misc.VM", "shutdown", "()V", none -> exitIfFailed())));
    // The owner is never closed, so that a start during the shutdown fails and does not run live.
    StartOwner.open("the Java agent", null).tape(programs, StartOwner.Role.JVM);
  }

  private @Nullable Object failIf(boolean failed) {
    if (failed) {
      replay.markFailed();
    }
    return null;
  }

  private @Nullable Object save() {
    try (replay) {
      programs.close();
    } catch (ReplayException e) {
      failure = e;
    }
    replay.failures().stream().findFirst().ifPresent(miss -> failure = miss);
    Optional.ofNullable(failure).ifPresent(report);
    return null;
  }

  private @Nullable Object exitIfFailed() {
    Optional.ofNullable(failure).ifPresent(cause -> Runtime.getRuntime().halt(cause.exitCode()));
    return null;
  }
}
