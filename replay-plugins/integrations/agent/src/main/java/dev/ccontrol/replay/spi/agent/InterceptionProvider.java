package dev.ccontrol.replay.spi.agent;

import dev.ccontrol.replay.Interception;
import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import java.util.List;

/** Serves {@link Replay#intercept}. */
public final class InterceptionProvider implements Interception.Provider {
  /** Called by the service loader. */
  public InterceptionProvider() {}

  @Override
  public Interception intercept(Replay replay, List<String> names) {
    if (names.isEmpty()) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG, "name the programs to intercept, as in intercept(\"git\")");
    }
    var programs = new TapedPrograms(names, List.of(), () -> replay);
    StartOwner outer = ThreadOwners.current();
    StartOwner owner =
        StartOwner.open(
            "the interception of "
                + String.join(" and ", names)
                + " on the thread "
                + Thread.currentThread().getName(),
            outer != null && outer.isOpen() ? outer : null);
    try {
      owner.tape(programs, StartOwner.Role.BLOCK);
    } catch (RuntimeException e) {
      owner.close();
      throw e;
    }
    Runnable release = owner.bindThread();
    return () -> {
      try (owner) {
        programs.close();
      } finally {
        release.run();
      }
    };
  }
}
