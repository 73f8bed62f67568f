package dev.ccontrol.replay.builtins.internal.name;

import dev.ccontrol.replay.tape.Tape;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Objects;

/** Names a tape after the second in which it was recorded, or 0 if it does not say. */
public final class EpochNames extends NameGenerator {
  public EpochNames() {
    super("epoch", false);
  }

  @Override
  String stem(Tape tape) {
    try {
      return "unnamed-"
          + OffsetDateTime.parse(Objects.requireNonNullElse(tape.meta().createdAt(), ""))
              .toEpochSecond();
    } catch (DateTimeParseException e) {
      return "unnamed-0";
    }
  }
}
