package dev.ccontrol.replay.shim;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import java.io.IOException;
import java.util.concurrent.Executor;

/** One call of a stand-in, from its request to its exit. */
final class ShimCall {
  private final StandIn standIn;
  private final Replay replay;
  private final ShimOptions options;
  private final String bin;
  private final Terminals terminals;

  ShimCall(StandIn standIn, Replay replay, ShimOptions options, String bin, Terminals terminals) {
    this.standIn = standIn;
    this.replay = replay;
    this.options = options;
    this.bin = bin;
    this.terminals = terminals;
  }

  /** Blocks until the call has ended. */
  void serve(Executor threads) {
    Request request;
    try {
      request = standIn.request();
    } catch (IOException killedMeanwhile) {
      return;
    }
    var input =
        new CallerInput(standIn, request.nullStdin() || !options.givesStdin(request.program()));
    var console = new CallerConsole(standIn, input, request.sameOutput(), terminals);
    threads.execute(() -> standIn.listen(console::signalled));
    try {
      console.end(replay.run(launch(request, console), console));
    } catch (ReplayException e) {
      fail(e);
    } catch (RuntimeException | Error e) {
      replay.discard();
      fail(
          new ReplayException(
              ErrorCode.E_INTERNAL,
              "the call of "
                  + request.program()
                  + " failed with "
                  + e.getClass().getName()
                  + "; nothing will be saved.",
              e));
    }
  }

  private Launch launch(Request request, CallerConsole console) {
    Launch launch = Launches.of(request, options.environment(), bin);
    if (options.pipes()) {
      return launch;
    }
    if (request.terminal() && options.givesStdin(request.program()) && !standIn.inBackground()) {
      return launch.withTerminal(console.findTerminal());
    }
    // Sharing a terminal or /dev/null is no sign that the caller wrote 2>&1.
    return request.sameOutput() && !request.device() ? launch.withMergedPipes() : launch;
  }

  private void fail(ReplayException failure) {
    standIn.endOutput();
    String.valueOf(failure.getMessage()).lines().forEach(line -> standIn.order("say " + line));
    standIn.end(ExitStatus.exited(failure.exitCode()));
  }

  /** Fails the stand-in, and kills its program. */
  void hangUp() {
    standIn.close();
  }
}
