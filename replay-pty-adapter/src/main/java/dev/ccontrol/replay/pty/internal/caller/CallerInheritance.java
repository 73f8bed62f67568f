package dev.ccontrol.replay.pty.internal.caller;

import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.pty.internal.posix.Os;
import dev.ccontrol.replay.pty.internal.process.LiveTransports;
import dev.ccontrol.replay.pty.internal.process.ProcessTable;
import dev.ccontrol.replay.spi.CallerDescriptor;
import dev.ccontrol.replay.spi.ForeignStreams.Holder;
import dev.ccontrol.replay.spi.Inheritance;
import dev.ccontrol.replay.transport.TransportFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a caller passes on, as Linux's {@code /proc} shows it. It loads no native code to look. */
public final class CallerInheritance implements Inheritance {
  /**
   * The JVM opens files and handles signals of its own, so the launcher lists what it was given:
   * each descriptor after a comma, and the signals as a mask.
   */
  private static final String DESCRIPTORS = "ccontrol.descriptors";

  private static final String IGNORED_SIGNALS = "ccontrol.ignoredSignals";

  private final int pid;
  private final @Nullable Holder holder;
  private final Supplier<Stream<String>> numbers;
  private final Supplier<Set<Integer>> ignored;
  private final @Nullable InheritedDescriptor stdinFile;
  private @Nullable SortedMap<Integer, InheritedDescriptor> descriptors;
  private volatile boolean pipeStdin;
  private volatile boolean waitStopped;
  private volatile @Nullable InheritingStarter starter;

  private CallerInheritance(
      int pid,
      @Nullable Holder holder,
      int stdin,
      Supplier<Stream<String>> numbers,
      Supplier<Set<Integer>> ignored) {
    this.pid = pid;
    this.holder = holder;
    this.numbers = numbers;
    this.ignored = ignored;
    // Looked at now, because a replay may move the position before the real program starts.
    this.stdinFile =
        Files.isRegularFile(Path.of("/proc/" + pid + "/fd/" + stdin))
            ? OpenFile.of(pid, stdin)
                .filter(OpenFile::readable)
                .map(file -> new InheritedDescriptor(0, file, null, () -> false))
                .orElse(null)
            : null;
  }

  /** See {@link dev.ccontrol.replay.spi.ForeignStreams#inheritance}. */
  public static Inheritance ofOther(Path process, int stdinAt, Holder holder) {
    int pid = Integer.parseInt(String.valueOf(process.getFileName()));
    Supplier<Stream<String>> numbers =
        () -> {
          holder.settle();
          return OpenFile.numbersIn(pid).filter(number -> Integer.parseInt(number) != stdinAt);
        };
    return new CallerInheritance(
        pid, holder, stdinAt, numbers, () -> ProcessTable.signals(pid, "SigIgn"));
  }

  /** Returns what this process was given; empty without {@code /proc}. */
  public static Optional<Inheritance> ofThisProcess() {
    int pid = (int) ProcessHandle.current().pid();
    if (!Os.LINUX || !Files.isDirectory(Path.of("/proc/" + pid + "/fdinfo"))) {
      return Optional.empty();
    }
    String[] numbers = ("1,2" + System.getProperty(DESCRIPTORS, "")).split(",", -1);
    Set<Integer> ignored = ProcessTable.signals(System.getProperty(IGNORED_SIGNALS, ""));
    return Optional.of(
        new CallerInheritance(pid, null, 0, () -> Stream.of(numbers), () -> ignored));
  }

  int pid() {
    return pid;
  }

  Set<Integer> ignoredSignals() {
    return ignored.get();
  }

  /** Returns the descriptors from 1 on. */
  synchronized SortedMap<Integer, InheritedDescriptor> all() {
    if (descriptors == null) {
      var found = new TreeMap<Integer, InheritedDescriptor>();
      numbers
          .get()
          .flatMap(number -> OpenFile.of(pid, Integer.parseInt(number)).stream())
          .filter(file -> file.number() > 0 && !file.closesOnExec())
          .forEach(
              file ->
                  found.put(
                      file.number(),
                      new InheritedDescriptor(file.number(), file, holder, () -> waitStopped)));
      descriptors = found;
    }
    return descriptors;
  }

  @Override
  public boolean ignores(Signal signal) {
    return ignoredSignals().contains(Os.number(signal));
  }

  @Override
  public Collection<CallerDescriptor> descriptors() {
    return List.copyOf(all().tailMap(3).values());
  }

  @Override
  public Optional<CallerDescriptor> stdinFile() {
    return pipeStdin ? Optional.empty() : Optional.ofNullable(stdinFile);
  }

  @Override
  public TransportFactory passedOnBy(TransportFactory live) {
    if (!(live instanceof LiveTransports)) {
      return live;
    }
    return (launch, listener) -> {
      var started = new InheritingStarter(this, launch, pipeStdin ? null : stdinFile);
      starter = started;
      return new LiveTransports(started).open(launch, started.observing(listener));
    };
  }

  @Override
  public void pipeStdin() {
    pipeStdin = true;
  }

  @Override
  public boolean readsStdinFile() {
    InheritingStarter started = starter;
    return started != null && started.gaveStdinFile();
  }

  @Override
  public Optional<Process> startUnrecorded(Launch command) {
    return UnrecordedProcess.start(command, all().tailMap(3).values(), ignoredSignals());
  }

  @Override
  public void stopWaiting() {
    waitStopped = true;
  }

  @Override
  public synchronized void close() {
    Optional.ofNullable(starter).ifPresent(InheritingStarter::close);
    Optional.ofNullable(stdinFile).ifPresent(InheritedDescriptor::close);
    if (descriptors != null) {
      descriptors.values().forEach(InheritedDescriptor::close);
    }
  }
}
