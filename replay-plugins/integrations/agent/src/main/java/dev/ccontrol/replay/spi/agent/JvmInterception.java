package dev.ccontrol.replay.spi.agent;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.spi.agent.JdkHooks.Hook;
import java.lang.instrument.Instrumentation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Intercepts programs on every thread until the JVM ends, for the Java agent. */
public final class JvmInterception {
  private JvmInterception() {}

  /**
   * Begins to intercept. Call it on the main thread, whose end by an exception fails the run, as
   * does {@code System.exit} with another status than 0.
   *
   * @return what waits for the calls that still run, to be run before the replay is closed
   */
  public static Runnable begin(Instrumentation jvm, Replay replay, List<String> names) {
    var programs = new TapedPrograms(names, List.of(), () -> replay);
    Thread main = Thread.currentThread();
    JdkHooks.use(jvm);
    JdkHooks.install(
        List.of(
            new Hook(
                "java.lang.Shutdown", "exit", "(I)V", status -> failIf(!status.equals(0), replay)),
            new Hook(
                "java.lang.Thread",
                "dispatchUncaughtException",
                "(Ljava/lang/Throwable;)V",
                thread -> failIf(thread.equals(main), replay))));
    // The owner is never closed, so that a start during the shutdown fails and does not run live.
    StartOwner.open("the Java agent", null).tape(programs, StartOwner.Role.JVM);
    return programs::close;
  }

  private static @Nullable Object failIf(boolean failed, Replay replay) {
    if (failed) {
      replay.markFailed();
    }
    return null;
  }
}
