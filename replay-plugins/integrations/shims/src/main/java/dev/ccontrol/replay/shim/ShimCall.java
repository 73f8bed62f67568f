package dev.ccontrol.replay.shim;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.shim.CallerConsole.Stall;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** One call of a shim, from its request to its exit. */
final class ShimCall {
  private final ShimProcess shim;
  private final CallScopes scopes;
  private final ShimOptions options;
  private final String bin;
  private final CallerTerminals terminals;
  private volatile String program = "a shimmed program";
  private volatile @Nullable CallerConsole console;
  private Stall stall = Stall.NONE;
  private long stalledSince;

  ShimCall(
      ShimProcess shim,
      CallScopes scopes,
      ShimOptions options,
      String bin,
      CallerTerminals terminals) {
    this.shim = shim;
    this.scopes = scopes;
    this.options = options;
    this.bin = bin;
    this.terminals = terminals;
  }

  /** Blocks until the call has ended. */
  void serve(Executor threads) {
    CallRequest request;
    try {
      request = shim.request();
    } catch (IOException killedMeanwhile) {
      return;
    }
    var input =
        new CallerInput(shim, request.nullStdin() || !options.givesStdin(request.program()));
    var console = new CallerConsole(shim, input, request.sameOutput(), terminals);
    this.program = request.program();
    this.console = console;
    threads.execute(() -> shim.listen(console::signalled));
    try {
      Replay scope = scopes.of(shim.pid(), request.variables());
      console.end(scope.run(launch(request, console), console));
    } catch (ReplayException e) {
      fail(e);
    } catch (RuntimeException | Error e) {
      scopes.run().discard();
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

  private Launch launch(CallRequest request, CallerConsole console) {
    Launch launch = CallLaunch.of(request, options.environment(), bin);
    if (options.pipes()) {
      return launch;
    }
    if (request.terminal() && options.givesStdin(request.program()) && !shim.inBackground()) {
      return launch.withTerminal(console.findTerminal());
    }
    // Both streams often lead to one terminal or to /dev/null without the caller having written
    // 2>&1.
    return request.sameOutput() && !request.device() ? launch.withMergedPipes() : launch;
  }

  private void fail(ReplayException failure) {
    shim.endOutput();
    String.valueOf(failure.getMessage()).lines().forEach(line -> shim.order("say " + line));
    shim.end(ExitStatus.exited(failure.exitCode()));
  }

  String program() {
    return program;
  }

  /**
   * Unblocks a call that nobody is left to unblock, and returns a notice of what was done. It is
   * polled once the run is ending, and acts when the call has been stalled at every poll for {@code
   * grace}.
   */
  synchronized Optional<String> releaseIfStalled(Duration grace) {
    CallerConsole streams = console;
    if (streams == null) {
      return Optional.empty();
    }
    Stall now = streams.stall();
    if (now != stall) {
      stall = now;
      stalledSince = System.nanoTime();
    }
    if (now == Stall.NONE || System.nanoTime() - stalledSince < grace.toNanos()) {
      return Optional.empty();
    }
    if (now == Stall.INPUT) {
      streams.endInput();
      return Optional.of(
          "no input has come for " + program + " in " + grace.toSeconds() + " s; ending its stdin");
    }
    kill();
    return Optional.of(
        "the recorded " + program + " ran until it was stopped; stopping its replay too");
  }

  /** Makes the shim fail, and kills its program. */
  void kill() {
    shim.close();
  }
}
