package dev.ccontrol.replay.builtins.internal.name;

import dev.ccontrol.replay.builtins.internal.Builtin;
import dev.ccontrol.replay.context.MatchingContext;
import dev.ccontrol.replay.store.TapeNameGenerator;
import dev.ccontrol.replay.tape.Tape;

/** Names tapes {@code PROGRAM/STEM-HASH}, in characters that every file system takes. */
abstract class NameGenerator extends Builtin implements TapeNameGenerator {
  private static final int HASH_DIGITS = 8;
  private static final int LONGEST_FOLDER = 64;

  NameGenerator(String name, boolean enabledByDefault) {
    super(name, enabledByDefault);
  }

  abstract String stem(Tape tape);

  @Override
  public final String name(Tape tape, String identity, MatchingContext context) {
    String call = tape.meta().call() > 0 ? "-" + tape.meta().call() : "";
    return folder(tape.meta().programName())
        + "/"
        + stem(tape)
        + call
        + "-"
        + identity.substring(0, Math.min(HASH_DIGITS, identity.length()));
  }

  /**
   * Dots at either end would hide the folder or be dropped, and Windows reserves devices' names.
   */
  private static String folder(String program) {
    String safe =
        program
            .substring(0, Math.min(LONGEST_FOLDER, program.length()))
            .replaceAll("[^A-Za-z0-9._+-]|^[.-]|\\.$", "_");
    return safe.matches("(?i)|(?:con|prn|aux|nul|com\\d|lpt\\d)(?:\\..*)?") ? "_" + safe : safe;
  }
}
