package dev.ccontrol.replay.cli.session;

import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Condition;
import java.time.Duration;
import java.util.ArrayList;
import picocli.CommandLine.Command;

/** {@code ccontrol wait}. */
@Command(
    header = "Wait for something in a session, and print its screen.",
    description =
        "Give one condition. A wait that fails shows the screen and leaves the session open. Other commands can be given meanwhile.",
    footer = {
      "  ccontrol wait build --contains Done --timeout 60000",
      "  ccontrol wait edit --exit"
    })
final class WaitCommand extends SessionCommand {
  private final Arg<String> contains =
      option("--contains", "TEXT", String.class, "Until the screen has this text.");
  private final Arg<String> matches =
      option("--matches", "REGEX", String.class, "Until this pattern is found on the screen.");
  private final Arg<String> absent =
      option("--absent", "TEXT", String.class, "Until the screen lacks this text.");
  private final Arg<Long> idle =
      option("--idle", "MS", Long.class, "Until the screen has not changed for this long.");
  private final Arg<Boolean> exit =
      flag("--exit", "Until the program has ended, with whatever status.");
  private final Arg<Long> timeout =
      option(
          "--timeout",
          "MS",
          Long.class,
          "Fail after this long. Default: 5000, plus the time of --idle.");

  @Override
  int run(SessionServer server) {
    var conditions = new ArrayList<Condition>();
    if (contains.given()) {
      conditions.add(Condition.screenContains(contains.value()));
    } else if (matches.given()) { // As in ptybox, --contains wins.
      conditions.add(Condition.screenMatches(matches.value()));
    }
    if (absent.given()) {
      conditions.add(Condition.notContains(absent.value()));
    }
    if (idle.given()) {
      conditions.add(Condition.screenQuiet(millis("--idle", idle)));
    }
    if (exit.value()) {
      conditions.add(Condition.processExited());
    }
    if (conditions.size() != 1) {
      throw misuse("give one of --contains, --matches, --absent, --idle and --exit");
    }
    Duration limit =
        timeout.given()
            ? millis("--timeout", timeout)
            : Action.WAIT_TIMEOUT.plus(idle.given() ? millis("--idle", idle) : Duration.ZERO);
    return printer().print(server.session().perform(Action.waitFor(conditions.get(0)), limit));
  }

  private static Duration millis(String name, Arg<Long> option) {
    if (option.value() < 0) {
      throw misuse(name + " cannot be negative");
    }
    return Duration.ofMillis(option.value());
  }
}
