package dev.ccontrol.replay.shim;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.LaunchException;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.shim.CallerConsole.Stall;
import dev.ccontrol.replay.text.Bytes;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One call of a shim, from its request to its exit. */
final class ShimCall {

  private final ShimProcess shim;
  private final CallScopes scopes;
  private final ShimOptions options;
  private final CallEnvironments environments;
  private final CallerTerminals terminals;
  private final CallerOutput output;
  private final String program;
  private volatile @Nullable CallerConsole console;
  private Stall stall = Stall.NONE;
  private long stalledSince;

  ShimCall(
      ShimProcess shim,
      CallScopes scopes,
      ShimOptions options,
      CallEnvironments environments,
      CallerTerminals terminals) {
    this.shim = shim;
    this.output = new CallerOutput(shim);
    this.program = shim.request().program();
    this.scopes = scopes;
    this.options = options;
    this.environments = environments;
    this.terminals = terminals;
  }

  /** Blocks until the call has ended. {@code scopeChosen} is told in which scope it is logged. */
  void serve(Consumer<Replay> scopeChosen) {
    CallRequest request = shim.request();
    var input =
        new CallerInput(shim, request.nullStdin() || !options.givesStdin(request.program()));
    var console = new CallerConsole(shim, input, output, request.sameOutput(), terminals);
    this.console = console;
    shim.onSignal(console::signalled);
    Replay scope = scopes.run();
    try {
      CallEnvironments.Environment environment = environments.of(request);
      scope = scopes.of(shim.pid(), environment.variables());
      if (program.equals(TestCommands.PROGRAM)) {
        String printed = new TestCommands(scope, options.programs(), request.args()).run();
        output.write(Channel.STDOUT, Bytes.utf8(printed));
        output.end("", ExitStatus.exited(0));
      } else {
        scopeChosen.accept(scope);
        console.end(scope.run(connected(request.launch(environment.launch()), console), console));
      }
    } catch (ReplayException e) {
      fail(scope, e);
    } catch (RuntimeException | Error e) {
      scopes.run().discard();
      fail(
          scope,
          new ReplayException(
              ErrorCode.E_INTERNAL,
              "the call of "
                  + request.program()
                  + " failed with "
                  + e.getClass().getName()
                  + "; nothing will be saved.",
              e));
    }
    shim.failure().ifPresent(scope::markUnanswered);
  }

  /** Gives a launch the kind of streams that the caller has. */
  private Launch connected(Launch launch, CallerConsole console) {
    CallRequest request = shim.request();
    if (options.pipes()) {
      return launch;
    }
    if (request.terminal()
        && options.givesStdin(request.program())
        && shim.proc().filter(ProcEntry::inBackground).isEmpty()) {
      return launch.withTerminal(console.findTerminal());
    }
    // Both streams often lead to one terminal or to /dev/null without the caller having written
    // 2>&1.
    return request.sameOutput() && !request.device() ? launch.withMergedPipes() : launch;
  }

  /** The script may ignore a failure, so the run fails too if it is ccontrol's own. */
  private void fail(Replay scope, ReplayException failure) {
    if (!(failure instanceof LaunchException)
        && !program.equals(TestCommands.PROGRAM)
        && !shim.gone()) {
      scope.markUnanswered(failure);
    }
    // A missing program must look the same when it is live, replayed and stubbed.
    boolean notFound = failure instanceof LaunchException launch && launch.isNotInstalled();
    output.end(
        (notFound ? program + ": command not found" : failure.getMessage()) + "\n",
        ExitStatus.exited(failure.exitCode()));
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
        "the recorded or stubbed " + program + " runs until it is stopped; stopping it");
  }

  /** Makes the shim fail, and kills its program. */
  void kill() {
    shim.kill();
    output.close();
  }
}
