package dev.ccontrol.replay.internal.conversation;

import dev.ccontrol.replay.tape.Exchange;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The annotations in which a recording notes what its inputs and output do not show. */
public final class Annotations {
  /** The exchange had a secret. */
  public static final String MASKED = "masked";

  /** The input was sent without waiting for the answer to the one before. */
  public static final String TYPED_AHEAD = "typedAhead";

  /** The line was ended by CR LF, which a program on a terminal takes for two line ends. */
  public static final String CR_LF = "crLf";

  /** On a signal's exchange: the milliseconds between the previous input and the signal. */
  public static final String WATCHED = "watchedMs";

  /** The milliseconds after the input at which the caller found the screen settled. */
  public static final String SETTLED = "settledMs";

  /** The milliseconds after the input at which the caller stopped waiting for that. */
  public static final String BUSY = "busyMs";

  /** Whether the program waited for input, when that was last checked before the next input. */
  public static final String READY = "ready";

  /** On a tape's only exchange: the program was not found. */
  public static final String NOT_INSTALLED = "notInstalled";

  private Annotations() {}

  /** Returns how long the program was watched before this input; for ever, unless it is noted. */
  public static long watchedMillis(Exchange exchange) {
    return exchange.annotations().get(WATCHED) instanceof Number millis
        ? millis.longValue()
        : Long.MAX_VALUE;
  }

  public static Settling settling(Exchange exchange) {
    return new Settling(time(exchange, BUSY), time(exchange, SETTLED));
  }

  public static Exchange withSettling(Exchange exchange, Settling settling) {
    return withTime(
        withTime(exchange, BUSY, settling.busyAfter()), SETTLED, settling.settledAfter());
  }

  /** Returns whether the program was found ready for input; empty if that was not checked. */
  public static Optional<Boolean> readiness(Exchange exchange) {
    return exchange.annotations().get(READY) instanceof Boolean ready
        ? Optional.of(ready)
        : Optional.empty();
  }

  private static @Nullable Duration time(Exchange exchange, String name) {
    return exchange.annotations().get(name) instanceof Number millis
        ? Duration.ofMillis(Math.max(0, millis.intValue()))
        : null;
  }

  private static Exchange withTime(Exchange exchange, String name, @Nullable Duration time) {
    return time == null
        ? exchange
        : exchange.withAnnotation(name, time.plusNanos(999_999).toMillis());
  }

  public static long typedAhead(List<Exchange> exchanges) {
    return exchanges.stream().filter(exchange -> has(exchange, TYPED_AHEAD)).count();
  }

  public static boolean has(Exchange exchange, String name) {
    return exchange.annotations().containsKey(name);
  }
}
