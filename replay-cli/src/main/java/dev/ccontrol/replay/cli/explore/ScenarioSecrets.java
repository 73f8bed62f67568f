package dev.ccontrol.replay.cli.explore;

import static java.util.Comparator.comparingInt;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.RunSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Keeps out of a scenario the secrets that a tape would mask. */
final class ScenarioSecrets {
  private static final Pattern SECRET = Pattern.compile("\\{\\{secret:.*?}}");
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{.*?}}");

  private final Replay replay;
  private final RunSpec run;
  private int variables;

  private ScenarioSecrets(Replay replay, RunSpec run) {
    this.replay = replay;
    this.run = run;
  }

  /** Returns the run with a variable in the place of each secret in its arguments and variables. */
  static RunSpec hiddenIn(Replay replay, RunSpec run) {
    var secrets = new ScenarioSecrets(replay, run);
    List<String> masked = secrets.masked(run.args());
    var args = new ArrayList<String>();
    for (int i = 0; i < masked.size(); i++) {
      args.add(secrets.withVariables(run.args().get(i), masked.get(i)));
    }
    Policy.Builder policy = run.policy().toBuilder();
    run.policy()
        .env()
        .set()
        .forEach(
            (name, value) ->
                policy.setEnv(name, secrets.withVariables(value, secrets.masked(value))));
    return new RunSpec(run.command(), args, run.cwd(), run.size(), policy.build());
  }

  /** Returns the longest part of the run's output that holds no secret, for an assertion. */
  static String publicPart(Replay replay, RunSpec run, String output) {
    String masked = new ScenarioSecrets(replay, run).masked(output);
    return SECRET.matcher(masked).find()
        ? PLACEHOLDER.splitAsStream(masked).max(comparingInt(String::length)).orElse("")
        : output;
  }

  private String withVariables(String text, String masked) {
    return SECRET.matcher(masked).find()
        ? SECRET.matcher(masked).replaceAll(secret -> "{{env:CCONTROL_SECRET_" + ++variables + "}}")
        : text;
  }

  /** Masks a text as a further argument, so that the secrets of the run are known in it. */
  private String masked(String text) {
    var words = new ArrayList<>(List.of(text));
    words.addAll(run.args());
    return masked(words).get(0);
  }

  private List<String> masked(List<String> args) {
    Launch launch = Launch.of(run.command(), args);
    for (var variable : run.policy().env().set().entrySet()) {
      launch = launch.withEnv(variable.getKey(), variable.getValue());
    }
    return replay.storedArgs(launch);
  }
}
