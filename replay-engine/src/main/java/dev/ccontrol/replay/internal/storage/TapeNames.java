package dev.ccontrol.replay.internal.storage;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.conversation.TapeIdentity;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.record.FinishedRecording;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.store.TapeNameGenerator;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.TerminalText;
import java.util.function.UnaryOperator;

/** Checks the name that a generator returns, masks it, and puts it in the scope's folder. */
public final class TapeNames {
  private TapeNames() {}

  /**
   * Returns a new tape's id without its extension. {@code folderOf} gives the folder of a scope.
   */
  public static String baseName(
      TapeNameGenerator generator,
      FinishedRecording recording,
      TapeIdentity identity,
      UnaryOperator<String> folderOf) {
    Call call = recording.call();
    Tape tape = recording.tape();
    TerminalSize size = tape.meta().pty();
    TapeIdentity named =
        recording.screenRead() && size != null ? identity.withSize(size) : identity;
    call.context().follow(tape, null);
    String name = call.ask(generator, () -> generator.name(tape, named.digest(), call.context()));
    for (String part : name.split("/", -1)) {
      if (part.isBlank()
          || part.startsWith(".")
          || part.chars().anyMatch(c -> c == '\\' || Character.isISOControl(c))) {
        throw new ReplayException(
            ErrorCode.E_CLI_INVALID_ARG,
            "the name generator "
                + generator.name()
                + " returned "
                + TerminalText.quote(call.mask(name))
                + ", so the tape was not saved. A name is a relative path in which no part is empty or begins with a dot.");
      }
    }
    // A generator sees the launch unmasked, and may have put a secret in the name.
    String safe = call.mask(name).replace("***", "secret");
    String scope = tape.meta().scope();
    return scope == null ? safe : folderOf.apply(scope) + "/" + safe;
  }

  /** Returns the id to try when the name has been found taken {@code number - 1} times. */
  public static String id(String baseName, int number) {
    return baseName + (number == 1 ? "" : "-" + number) + ".json5";
  }
}
