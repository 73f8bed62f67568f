package dev.ccontrol.replay.internal.stub;

import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.stub.LoggedCall;
import dev.ccontrol.replay.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A call as it stood when the log was read. */
final class CallSnapshot implements LoggedCall {
  /** What a {@link CallObserver} has seen of its call. */
  record State(
      long sequence,
      LogMasker.Entry entry,
      boolean inputTruncated,
      @Nullable ExitStatus exit,
      Source source) {}

  private final State state;
  private final Call call;
  private final LogMasker masker;

  CallSnapshot(State state, LogMasker masker) {
    this.state = state;
    this.call = state.entry.call();
    this.masker = masker;
  }

  @Override
  public long sequence() {
    return state.sequence;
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
    return InputHistory.inputOf(state.entry.exchanges());
  }

  @Override
  public boolean inputTruncated() {
    return state.inputTruncated;
  }

  @Override
  public Optional<ExitStatus> exit() {
    return Optional.ofNullable(state.exit);
  }

  @Override
  public Source source() {
    return state.source;
  }

  @Override
  public String commandLine() {
    return CallFormat.commandLine(program(), masker.mask(state.entry).args());
  }

  @Override
  public String toJson() {
    return CallFormat.json(this, masker.mask(state.entry));
  }

  @Override
  public String toString() {
    return commandLine()
        + "  ("
        + state.source.name().toLowerCase(Locale.ROOT)
        + (state.exit == null ? "" : ", " + state.exit)
        + ")";
  }
}
