package dev.ccontrol.replay.pty.internal.process;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.pty.internal.posix.Exec;
import dev.ccontrol.replay.pty.internal.posix.NativeFailure;
import dev.ccontrol.replay.pty.internal.posix.Os;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportFactory;
import dev.ccontrol.replay.transport.TransportListener;

/** Starts real programs. Native code loads with the first of them. */
public final class LiveTransports implements TransportFactory {
  private final ProcessStarter starter;

  /** Starts programs as they are. */
  public LiveTransports() {
    this(new ProcessStarter() {});
  }

  /** Leaves making the process to this starter. */
  public LiveTransports(ProcessStarter starter) {
    this.starter = starter;
  }

  @Override
  public Transport open(Launch launch, TransportListener listener) {
    if (!Os.LINUX && !Os.MAC) {
      throw new ReplayException(
          ErrorCode.E_IO,
          "real programs run on Linux and macOS only; tapes recorded there replay here");
    }
    try {
      Exec exec = ExecResolver.resolve(launch);
      TerminalSize size = launch.terminal();
      return size == null
          ? PipeTransport.start(starter, exec, launch.mergeStderr(), listener)
          : PtyTransport.start(starter, exec, size, listener);
    } catch (LinkageError e) {
      throw NativeFailure.of(e);
    }
  }
}
