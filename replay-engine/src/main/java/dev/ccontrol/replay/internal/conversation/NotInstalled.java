package dev.ccontrol.replay.internal.conversation;

import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Tape;

/**
 * The tape of a program that could not be found: one exchange with an annotation, and status 127.
 */
public final class NotInstalled {
  /** The status with which a shell reports a command that it cannot find. */
  private static final int STATUS = 127;

  private NotInstalled() {}

  public static Exchange exchange() {
    return Exchange.of(null)
        .withExit(ExitStatus.exited(STATUS))
        .withAnnotation(Annotations.NOT_INSTALLED, true);
  }

  public static boolean is(Tape tape) {
    return Annotations.has(tape.last(), Annotations.NOT_INSTALLED);
  }
}
