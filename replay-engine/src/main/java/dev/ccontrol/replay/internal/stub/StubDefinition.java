package dev.ccontrol.replay.internal.stub;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.stub.CommandPattern;
import dev.ccontrol.replay.stub.Stub;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.text.Bytes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One stub: what it has been told to do, and how often it has answered. Thread-safe. */
final class StubDefinition implements Stub {
  private final CommandPattern pattern;
  private final List<Chunk> output = new ArrayList<>();
  private final Map<Path, Bytes> files = new LinkedHashMap<>();
  private @Nullable ExitStatus exit = ExitStatus.exited(0);
  private boolean installed = true;
  private boolean readsStdin;
  private Duration delay = Duration.ZERO;
  private long limit = Long.MAX_VALUE;
  private long answered;

  StubDefinition(CommandPattern pattern) {
    this.pattern = pattern;
  }

  String program() {
    return pattern.program();
  }

  /** Returns the answer and counts it, if the launch matches and the stub is not used up. */
  synchronized Optional<StubAnswer> answer(Launch launch) {
    if (answered >= limit || !selects(launch)) {
      return Optional.empty();
    }
    answered++;
    return Optional.of(
        new StubAnswer(
            installed, readsStdin, delay, new LinkedHashMap<>(files), List.copyOf(output), exit));
  }

  /** A program that is said to be missing, with no arguments named, is missing for every call. */
  private boolean selects(Launch launch) {
    boolean missingAltogether = !installed && pattern.words().isEmpty();
    return pattern.matches(launch.programName(), missingAltogether ? List.of() : launch.args());
  }

  @Override
  public Stub stdout(Bytes data) {
    return write(Channel.STDOUT, data);
  }

  @Override
  public Stub stderr(Bytes data) {
    return write(Channel.STDERR, data);
  }

  private synchronized Stub write(Channel channel, Bytes data) {
    if (!data.isEmpty()) {
      output.add(new Chunk(0, channel, data));
    }
    return this;
  }

  @Override
  public synchronized Stub file(Path path, Bytes content) {
    files.remove(path); // Paths may name one file in two ways, and the last one given must win.
    files.put(path, content);
    return this;
  }

  @Override
  public Stub exit(int code) {
    return end(true, ExitStatus.exited(code));
  }

  @Override
  public Stub killedBy(Signal signal) {
    require(StubTransport.ends(signal), "SIG" + signal + " does not end a program; use another");
    return end(true, ExitStatus.killedBy(signal));
  }

  @Override
  public Stub hang() {
    return end(true, null);
  }

  @Override
  public Stub notInstalled() {
    return end(false, null);
  }

  private synchronized Stub end(boolean starts, @Nullable ExitStatus status) {
    installed = starts;
    exit = status;
    return this;
  }

  @Override
  public synchronized Stub delay(Duration wait) {
    require(!wait.isNegative(), "a stub's delay cannot be negative");
    delay = wait;
    return this;
  }

  @Override
  public synchronized Stub readStdin() {
    readsStdin = true;
    return this;
  }

  @Override
  public synchronized Stub times(int count) {
    require(count > 0, "a stub cannot answer " + count + " times; give 1 or more");
    limit = count;
    return this;
  }

  private static void require(boolean condition, String problem) {
    if (!condition) {
      throw new ReplayException(ErrorCode.E_CLI_INVALID_ARG, problem);
    }
  }
}
