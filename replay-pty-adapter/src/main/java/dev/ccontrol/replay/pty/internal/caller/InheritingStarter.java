package dev.ccontrol.replay.pty.internal.caller;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.pty.internal.caller.OpenFile.Kind;
import dev.ccontrol.replay.pty.internal.posix.Exec;
import dev.ccontrol.replay.pty.internal.posix.Fd;
import dev.ccontrol.replay.pty.internal.posix.PosixSpawn;
import dev.ccontrol.replay.pty.internal.posix.Pty;
import dev.ccontrol.replay.pty.internal.posix.Spawn;
import dev.ccontrol.replay.pty.internal.process.ChildProcess;
import dev.ccontrol.replay.pty.internal.process.ProcessStarter;
import dev.ccontrol.replay.pty.internal.process.ProcessTable;
import dev.ccontrol.replay.pty.internal.process.SharedGroup;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.TransportListener;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Starts one program with its caller's descriptors, umask, ignored signals and terminal. */
final class InheritingStarter implements ProcessStarter {
  private final CallerInheritance caller;
  private final Launch launch;
  private final @Nullable InheritedDescriptor stdinFile;
  private final List<StandIn> standIns = new CopyOnWriteArrayList<>();
  private volatile @Nullable SharedGroup group;
  private volatile boolean gaveStdinFile;

  InheritingStarter(
      CallerInheritance caller, Launch launch, @Nullable InheritedDescriptor stdinFile) {
    this.caller = caller;
    this.launch = launch;
    this.stdinFile = stdinFile;
  }

  boolean gaveStdinFile() {
    return gaveStdinFile;
  }

  @Override
  public ChildProcess onTerminal(Exec exec, Pty pty) {
    Spawn spawn = spawn(pty.slave(), pty.slave(), pty.slave(), 0, pty.name());
    return spawn.fds().size() == 3 && spawn.umask() == null && spawn.ignored().isEmpty()
        ? ProcessStarter.super.onTerminal(exec, pty)
        : start(exec, spawn);
  }

  @Override
  public ChildProcess onPipes(Exec exec, Fd stdin, Fd stdout, Fd stderr) {
    Optional<StandIn> file = Optional.ofNullable(stdinFile).flatMap(InheritedDescriptor::asStdin);
    file.ifPresent(standIns::add);
    gaveStdinFile = file.isPresent();
    int groupId = ProcessTable.groupAtOurTerminal(caller.pid());
    group = groupId == 0 ? null : new SharedGroup(groupId);
    return start(
        exec, spawn(file.map(StandIn::forProgram).orElse(stdin), stdout, stderr, groupId, null));
  }

  private ChildProcess start(Exec exec, Spawn spawn) {
    ChildProcess child = ChildProcess.start(exec, group, () -> PosixSpawn.start(exec, spawn));
    standIns.forEach(StandIn::started);
    return child;
  }

  private Spawn spawn(Fd stdin, Fd stdout, Fd stderr, int groupId, @Nullable String terminal) {
    var fds = new HashMap<>(Map.of(0, stdin, 1, stdout, 2, stderr));
    for (InheritedDescriptor descriptor : caller.all().tailMap(3).values()) {
      sameOutput(descriptor, fds)
          .or(() -> standIn(descriptor))
          .ifPresent(fd -> fds.put(descriptor.number(), fd));
    }
    String umask = ProcessTable.status(caller.pid(), "Umask");
    boolean ours = umask.equals(ProcessTable.status((int) ProcessHandle.current().pid(), "Umask"));
    return new Spawn(
        fds,
        groupId,
        terminal,
        ours || umask.isEmpty() ? null : umask,
        caller.ignoredSignals(),
        false);
  }

  /**
   * Returns what the program already gets for an earlier descriptor that leads to the same place,
   * as after {@code 3>&1}. Sharing that keeps the order of what is written to the two.
   */
  private Optional<Fd> sameOutput(InheritedDescriptor descriptor, Map<Integer, Fd> fds) {
    OpenFile file = descriptor.file();
    if (!file.writable() || file.kind() == Kind.NOTHING) {
      return Optional.empty();
    }
    return caller.all().headMap(descriptor.number()).values().stream()
        .filter(
            other ->
                other.file().writable()
                    && (other.number() < 3 || !(file.readable() || other.file().readable()))
                    && other.file().identity().equals(file.identity()))
        .map(other -> fds.get(other.number()))
        .filter(Objects::nonNull)
        .findFirst();
  }

  private Optional<Fd> standIn(InheritedDescriptor descriptor) {
    int number = descriptor.number();
    OpenFile file = descriptor.file();
    var use =
        new InheritedDescriptor.Use(
            mentions("/(dev|proc/self)/fd/" + number + "(?!\\d)"),
            mentions("(^|^-[-\\w]+=|^fd:)" + number + "$"),
            caller.all().values().stream()
                .map(InheritedDescriptor::file)
                .anyMatch(
                    other ->
                        other.identity().equals(file.identity())
                            && other.readable() != file.readable()),
            file.kind() == Kind.FILE && parentHas(file));
    Optional<StandIn> standIn = descriptor.forProgram(use);
    if (standIn.isEmpty() && use.byPath()) {
      throw new ReplayException(
          ErrorCode.E_IO,
          "cannot give descriptor "
              + number
              + " to "
              + launch.programName()
              + ": its other end is closed, or it is a socket and ccontrol may not trace its caller");
    }
    standIn.ifPresent(standIns::add);
    return standIn.map(StandIn::forProgram);
  }

  private boolean mentions(String regex) {
    return launch.args().stream().anyMatch(Pattern.compile(regex).asPredicate());
  }

  private boolean parentHas(OpenFile file) {
    int parent = ProcessTable.parent(caller.pid());
    return OpenFile.numbersIn(parent)
        .flatMap(number -> OpenFile.of(parent, Integer.parseInt(number)).stream())
        .anyMatch(other -> other.identity().equals(file.identity()));
  }

  /** Returns a listener that reports the exit only when the caller has all that was written. */
  TransportListener observing(TransportListener listener) {
    return new TransportListener() {
      @Override
      public void output(Channel channel, Bytes data) {
        Optional.ofNullable(group).ifPresent(SharedGroup::awaitReport);
        listener.output(channel, data);
      }

      @Override
      public void exited(ExitStatus status) {
        Optional.ofNullable(group).ifPresent(SharedGroup::awaitReport);
        try {
          standIns.forEach(StandIn::finish);
        } catch (ReplayException e) {
          listener.failed(e);
          return;
        }
        listener.exited(status);
      }

      @Override
      public void failed(ReplayException failure) {
        listener.failed(failure);
      }
    };
  }

  void close() {
    Optional.ofNullable(group).ifPresent(SharedGroup::close);
  }
}
