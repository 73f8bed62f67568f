package dev.ccontrol.replay.cli.command;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.error.ReplayException;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A command. Annotate a subclass with picocli's {@code @Command}, giving a one-line {@code header}
 * and examples as the {@code footer}, declare its options, and add it to a {@link CommandGroup}. It
 * gets its name, {@code --help} and {@code --debug} from there, and its enum options accept any
 * letter case and {@code -} for {@code _}.
 */
public abstract class CliCommand extends OptionGroup {
  private @Nullable Dispatcher dispatcher;
  private List<String> commandLine = List.of();

  /**
   * Does the work, after the arguments have been parsed.
   *
   * @return the exit status
   * @throws ReplayException to fail with its message and status; anything else thrown is reported
   *     as {@code E_IO} or {@code E_INTERNAL}
   */
  protected abstract int run() throws IOException, InterruptedException;

  /**
   * Lets a command report a failure in its own way, as one in {@code --json} mode must.
   *
   * @param args the command's own arguments, since after a usage error its fields may not be set
   * @return whether it was reported; if not, it is printed on stderr
   */
  protected boolean report(ReplayException failure, List<String> args) {
    return false;
  }

  /** Returns a new builder with the command's options applied. */
  protected final ReplayBuilder builder() {
    ReplayBuilder builder = Replay.builder();
    for (Arg<?> arg : declared()) {
      arg.applyTo(builder);
    }
    configureAll(builder, log());
    return builder;
  }

  /** Returns where the log of a {@link #builder}'s replay is printed. */
  protected PrintWriter log() {
    return err();
  }

  /** Returns stdout, in UTF-8. It is flushed by {@code println} and when the command ends. */
  protected final PrintWriter out() {
    return dispatcher().streams().out();
  }

  /** Returns stderr, in UTF-8. */
  protected final PrintWriter err() {
    return dispatcher().streams().err();
  }

  /** Returns the dispatcher that is running this command. */
  protected final Dispatcher dispatcher() {
    return requireNonNull(dispatcher);
  }

  /** Returns the whole command line, without {@code ccontrol}. */
  protected final List<String> commandLine() {
    return commandLine;
  }

  final void attach(Dispatcher dispatcher, List<String> commandLine) {
    this.commandLine = commandLine;
    this.dispatcher = dispatcher;
  }
}
