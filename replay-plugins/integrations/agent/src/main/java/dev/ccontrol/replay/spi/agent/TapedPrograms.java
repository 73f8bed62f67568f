package dev.ccontrol.replay.spi.agent;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.shim.Shims;
import dev.ccontrol.replay.text.TerminalText;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The programs that one test or interception puts on tapes, with their shims and running processes.
 * Thread-safe.
 */
public final class TapedPrograms implements AutoCloseable {
  /**
   * How long a real program gets to end on closing. A library that times out often kills its
   * process on another thread, and the tape must show that signal however late it comes.
   */
  private static final Duration GRACE = Duration.ofSeconds(1);

  /** The processes that may still run, and who started each. */
  private static final Map<Process, TapedPrograms> STARTED = new ConcurrentHashMap<>();

  private static final String ENDED =
      "its test or run has just ended. Wait there for the thread that starts it.";

  private final Set<String> names;
  private final Set<String> shimmed;

  /**
   * Null once this is closed, since a pool that remembers it must not keep the whole test alive.
   */
  private volatile @Nullable Supplier<Replay> replay;

  private @Nullable Shims shims;
  private volatile @Nullable String shimFolder;

  /**
   * Checks the names, and does nothing else until a program is started.
   *
   * @param onlyShimmed programs that get shims too, but whose starts by this JVM are left alone
   * @param replay returns the same scope each time
   * @throws ReplayException {@code E_CLI_INVALID_ARG} if a name is empty or a path
   */
  public TapedPrograms(List<String> names, List<String> onlyShimmed, Supplier<Replay> replay) {
    for (String name : names) {
      if (name.isBlank() || name.contains("/")) {
        throw new ReplayException(
            ErrorCode.E_CLI_INVALID_ARG,
            "cannot intercept "
                + TerminalText.quote(name)
                + ": give the program's file name, such as git. That also covers starts by its path.");
      }
    }
    this.names = Set.copyOf(names);
    this.shimmed = new HashSet<>(names);
    this.shimmed.addAll(onlyShimmed);
    this.replay = replay;
  }

  Set<String> names() {
    return names;
  }

  static String nameOf(String program) {
    return program.substring(program.lastIndexOf('/') + 1);
  }

  /** A shim that the caller starts by its path puts the call on the tapes by itself. */
  boolean takes(String program) {
    String name = nameOf(program);
    return names.contains(name) && !program.equals(shimFolder + "/" + name);
  }

  /** Fails the start of a program that the user expects a stub to answer, but has not named. */
  void refuseIfStubbed(String program) {
    Supplier<Replay> open = replay;
    String name = nameOf(program);
    // A shim asks the stubs by itself.
    if (open != null && !program.contains("/ccontrol-shims-") && open.get().hasStub(name)) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          name
              + " was not started: it has a stub, but would have run for real. Add it to the"
              + " programs that @UseTapes or intercept names.");
    }
  }

  private Replay replay() {
    Supplier<Replay> open = replay;
    if (open == null) {
      throw new ReplayException(ErrorCode.E_TAPE_MISS, "a program was not started: " + ENDED);
    }
    return open.get();
  }

  /** Returns the shims, which are made when first needed. */
  public synchronized Shims shims() {
    if (shims == null) {
      shims = Shims.start(replay(), List.copyOf(shimmed));
      shimFolder = requireNonNull(shims.environment().get("PATH")).split(":", 2)[0];
    }
    return shims;
  }

  /** Puts shims on a builder's PATH so that those of the first in the list are found first. */
  static void addShims(List<TapedPrograms> innermostFirst, ProcessBuilder builder)
      throws IOException {
    List<String> command = builder.command();
    for (int i = innermostFirst.size() - 1; i >= 0; i--) {
      innermostFirst.get(i).addShims(builder);
    }
    builder.command(command);
  }

  private synchronized void addShims(ProcessBuilder builder) throws IOException {
    if (replay == null) {
      RefusingShims.addTo(builder, new Route.Refused(names, ENDED));
    } else {
      shims().apply(builder);
    }
  }

  /**
   * Starts the program from the tapes, or records it. {@code input} replaces the builder's stdin.
   */
  Process start(ProcessBuilder original, @Nullable InputStream input) throws IOException {
    ProcessBuilder builder = forRealProgram(original);
    Process process = input == null ? replay().start(builder) : replay().start(builder, input);
    if (!hasEnded(process)) {
      STARTED.keySet().removeIf(TapedPrograms::hasEnded);
      STARTED.put(process, this);
    }
    return process;
  }

  /** The JDK finds a program on this process's PATH, where a {@code Replay} uses the builder's. */
  private ProcessBuilder forRealProgram(ProcessBuilder builder) {
    String ownPath = System.getenv("PATH");
    String path = builder.environment().get("PATH");
    if (ownPath == null || ownPath.equals(path)) {
      return builder;
    }
    ProcessBuilder copy = copyOf(builder);
    if (path != null && shimFolder != null) {
      copy.environment().put("PATH", path.replace(shimFolder + ":", ""));
    }
    String program = builder.command().get(0);
    if (!program.contains("/")) {
      Stream.of(ownPath.split(":", -1))
          .map(folder -> new File(folder.isEmpty() ? "." : folder, program))
          .filter(file -> file.isFile() && file.canExecute())
          .findFirst()
          .ifPresent(file -> copy.command().set(0, file.getAbsolutePath()));
    }
    return copy;
  }

  static ProcessBuilder copyOf(ProcessBuilder builder) {
    ProcessBuilder copy =
        new ProcessBuilder(new ArrayList<>(builder.command()))
            .directory(builder.directory())
            .redirectInput(builder.redirectInput())
            .redirectOutput(builder.redirectOutput())
            .redirectError(builder.redirectError())
            .redirectErrorStream(builder.redirectErrorStream());
    // A variable that is left as it was inherited keeps its bytes, even if they are not text.
    Map<String, String> wanted = new HashMap<>(builder.environment());
    Map<String, String> environment = copy.environment();
    environment.entrySet().removeIf(each -> !wanted.remove(each.getKey(), each.getValue()));
    environment.putAll(wanted);
    return copy;
  }

  static Optional<Process> runningProcess(long pid) {
    return STARTED.keySet().stream()
        .filter(process -> process.pid() == pid && !hasEnded(process))
        .findFirst();
  }

  /** Unlike {@code isAlive}, this does not count as the caller's waiting for a replay. */
  private static boolean hasEnded(Process process) {
    try {
      process.exitValue();
      return true;
    } catch (IllegalThreadStateException running) {
      return false;
    } catch (ReplayException missed) {
      return true;
    }
  }

  /** Waits for the calls that still run, and removes the shims. Closing again does nothing. */
  @Override
  public void close() {
    Shims started;
    synchronized (this) {
      replay = null;
      started = shims;
      shims = null;
    }
    try (started) {
      awaitRealProcesses();
    } finally {
      STARTED.values().removeIf(this::equals);
    }
  }

  private void awaitRealProcesses() {
    long deadline = System.nanoTime() + GRACE.toNanos();
    for (Map.Entry<Process, TapedPrograms> each : STARTED.entrySet()) {
      try {
        if (each.getValue() == this && ProcessHandle.of(each.getKey().pid()).isPresent()) {
          each.getKey().waitFor(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      } catch (ReplayException ignored) {
        // The scope has this among its failures, and reports it.
      }
    }
  }
}
