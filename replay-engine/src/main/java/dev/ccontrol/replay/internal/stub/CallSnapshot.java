package dev.ccontrol.replay.internal.stub;

import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.stub.LoggedCall;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A call as it stood when the log was read. */
final class CallSnapshot implements LoggedCall {
  private final long sequence;
  private final Call call;
  private final Bytes input;
  private final boolean truncated;
  private final @Nullable ExitStatus exit;
  private final Source source;
  private final Supplier<LogMasker.Masked> masked;

  CallSnapshot(
      long sequence,
      Call call,
      List<Exchange> exchanges,
      boolean truncated,
      @Nullable ExitStatus exit,
      Source source,
      LogMasker masker) {
    this.sequence = sequence;
    this.call = call;
    this.input = InputHistory.inputOf(exchanges);
    this.truncated = truncated;
    this.exit = exit;
    this.source = source;
    this.masked = masker.add(call, exchanges);
  }

  @Override
  public long sequence() {
    return sequence;
  }

  @Override
  public Optional<String> scope() {
    return Optional.ofNullable(call.scope());
  }

  @Override
  public String program() {
    return call.launch().programName();
  }

  @Override
  public List<String> args() {
    return call.launch().args();
  }

  @Override
  public Path cwd() {
    return Path.of(call.folders().valueOf("cwd"));
  }

  @Override
  public Map<String, String> env() {
    return call.launch().env();
  }

  @Override
  public Bytes input() {
    return input;
  }

  @Override
  public boolean inputTruncated() {
    return truncated;
  }

  @Override
  public Optional<ExitStatus> exit() {
    return Optional.ofNullable(exit);
  }

  @Override
  public Source source() {
    return source;
  }

  @Override
  public String commandLine() {
    return CallFormat.commandLine(program(), masked.get().args());
  }

  @Override
  public String toJson() {
    return CallFormat.json(this, masked.get());
  }

  @Override
  public String toString() {
    return commandLine()
        + "  ("
        + source.name().toLowerCase(Locale.ROOT)
        + (exit == null ? "" : ", " + exit)
        + ")";
  }
}
