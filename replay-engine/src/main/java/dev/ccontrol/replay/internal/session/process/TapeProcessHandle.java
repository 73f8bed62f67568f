package dev.ccontrol.replay.internal.session.process;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The handle of a recorded or replayed process. Its signals go through that process, and so are on
 * the tape. Only a real process has descendants.
 */
final class TapeProcessHandle implements ProcessHandle {
  private final Process process;
  private final Supplier<Optional<ProcessHandle>> real;
  private final Descendants descendants;
  private final Info replayedInfo;

  /** {@code real} is empty unless the real program is running. */
  TapeProcessHandle(
      Process process,
      Supplier<Optional<ProcessHandle>> real,
      Descendants descendants,
      Info replayedInfo) {
    this.process = process;
    this.real = real;
    this.descendants = descendants;
    this.replayedInfo = replayedInfo;
  }

  @Override
  public long pid() {
    return process.pid();
  }

  @Override
  public Optional<ProcessHandle> parent() {
    return isAlive() ? Optional.of(ProcessHandle.current()) : Optional.empty();
  }

  @Override
  public Stream<ProcessHandle> children() {
    return real.get().stream().flatMap(ProcessHandle::children).map(descendants::wrap);
  }

  @Override
  public Stream<ProcessHandle> descendants() {
    return real.get().stream().flatMap(ProcessHandle::descendants).map(descendants::wrap);
  }

  @Override
  public Info info() {
    return real.get().map(ProcessHandle::info).orElse(replayedInfo);
  }

  @Override
  public CompletableFuture<ProcessHandle> onExit() {
    return process.onExit().thenApply(ended -> this);
  }

  @Override
  public boolean supportsNormalTermination() {
    return true;
  }

  @Override
  public boolean destroy() {
    boolean alive = isAlive();
    process.destroy();
    return alive;
  }

  @Override
  public boolean destroyForcibly() {
    boolean alive = isAlive();
    process.destroyForcibly();
    return alive;
  }

  @Override
  public boolean isAlive() {
    return process.isAlive();
  }

  @Override
  public int compareTo(ProcessHandle other) {
    return Long.compare(pid(), other.pid());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TapeProcessHandle handle && handle.process == process;
  }

  @Override
  public int hashCode() {
    return process.hashCode();
  }

  @Override
  public String toString() {
    return Long.toString(pid());
  }

  /** Describes a process by the command that started it. */
  record CommandInfo(List<String> words, Instant started) implements Info {
    @Override
    public Optional<String> command() {
      return Optional.of(words.get(0));
    }

    @Override
    public Optional<String> commandLine() {
      return Optional.of(String.join(" ", words));
    }

    @Override
    public Optional<String[]> arguments() {
      return Optional.of(words.subList(1, words.size()).toArray(new String[0]));
    }

    @Override
    public Optional<Instant> startInstant() {
      return Optional.of(started);
    }

    @Override
    public Optional<Duration> totalCpuDuration() {
      return Optional.of(Duration.ZERO);
    }

    @Override
    public Optional<String> user() {
      return ProcessHandle.current().info().user();
    }

    @Override
    public String toString() {
      return "[user: %s, cmd: %s, args: %s, startTime: %s, totalTime: %s]"
          .formatted(
              user(),
              words.get(0),
              words.subList(1, words.size()),
              startInstant(),
              totalCpuDuration());
    }
  }
}
