package dev.ccontrol.replay.internal.record;

import dev.ccontrol.replay.internal.conversation.Settling;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.tape.FileChange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.InputMode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One write, signal or resize by the caller, or the program's start, with the output up to the next
 * one.
 */
final class RecordedStep {
  /**
   * Reads within this time of the first are joined into one chunk. That keeps tapes short and loses
   * little timing.
   */
  private static final long CHUNK_NANOS = 10_000_000;

  private static final int CHUNK_BYTES = 1 << 18;

  /** Output, and when it began to arrive. */
  record Timed(long at, Channel channel, Bytes data) {}

  long at;
  final Bytes keys;
  final @Nullable Input control;
  final @Nullable String stateHash;
  volatile InputMode mode = InputMode.KEYS;

  /** Whether the caller had waited for more output, and given up, before it did this. */
  boolean afterVainWait;

  /** Whether it had waited at all since its previous input. */
  boolean afterWait;

  Settling settling = Settling.UNKNOWN;

  /** Whether the program was found ready for more input; null if that is not known. */
  @Nullable Boolean ready;

  /** What the program did to files before the next step. */
  List<FileChange> files = List.of();

  private final List<Timed> output = new ArrayList<>(1);
  private final List<Bytes> open = new ArrayList<>(2);
  private long openSince;
  private int openLength;
  private Channel openChannel = Channel.STDOUT;

  RecordedStep(long at, Bytes keys, @Nullable Input control, @Nullable String stateHash) {
    this.at = at;
    this.keys = keys;
    this.control = control;
    this.stateHash = stateHash;
  }

  /** Returns a step like this one with other keys, and with its output and files only if asked. */
  RecordedStep withKeys(Bytes keys, boolean keepOutput) {
    var step = new RecordedStep(at, keys, control, stateHash);
    step.mode = mode;
    step.afterVainWait = afterVainWait;
    step.afterWait = afterWait;
    if (keepOutput) {
      step.output.addAll(output());
      step.files = files;
      step.settling = settling;
      step.ready = ready;
    }
    return step;
  }

  /** Takes over what the program did in a later step. */
  void addAnswerOf(RecordedStep later) {
    output().addAll(later.output());
    addFiles(later.files);
    ready = later.ready;
  }

  void addFiles(List<FileChange> more) {
    files = files.isEmpty() ? more : Stream.concat(files.stream(), more.stream()).toList();
  }

  void add(long now, Channel channel, Bytes data) {
    if (channel != openChannel || now - openSince > CHUNK_NANOS || openLength > CHUNK_BYTES) {
      closeChunk();
    }
    if (open.isEmpty()) {
      openSince = now;
      openChannel = channel;
    }
    if (Boolean.FALSE.equals(ready)) {
      ready = null; // This output may be its prompt.
    }
    open.add(data);
    openLength += data.length();
  }

  boolean hasOutput() {
    return !open.isEmpty() || !output.isEmpty();
  }

  List<Timed> output() {
    closeChunk();
    return output;
  }

  Bytes outputBytes() {
    var parts = new ArrayList<Bytes>();
    for (Timed timed : output()) {
      parts.add(timed.data());
    }
    return Bytes.join(parts);
  }

  private void closeChunk() {
    if (!open.isEmpty()) {
      output.add(new Timed(openSince, openChannel, Bytes.join(open)));
      open.clear();
      openLength = 0;
    }
  }
}
