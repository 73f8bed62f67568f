package dev.ccontrol.replay.internal.scenario.capture;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.redact.Secrets;
import dev.ccontrol.replay.internal.terminal.Keys;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.scenario.Step;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The secrets that a scenario takes from the environment. It writes {@code
 * {{env:CCONTROL_SECRET_1}}} in a text, a paste, an argument or a variable that it sets. It can
 * name no other kind of variable, so that a scenario cannot get round its policy's list of
 * variables.
 */
public final class SecretVariables {
  private static final String PREFIX = "CCONTROL_SECRET_";
  private static final Pattern REFERENCE = Pattern.compile("\\{\\{env:(" + PREFIX + "\\d+)}}");

  private final Map<String, String> values = new TreeMap<>();
  private final Collection<String> unset = new TreeSet<>();

  /** Looks up the variables that a scenario refers to. Without a scenario there are none. */
  public SecretVariables(@Nullable Scenario scenario, Map<String, String> environment) {
    var texts = new ArrayList<String>();
    if (scenario != null) {
      texts.addAll(scenario.run().args());
      texts.addAll(scenario.run().policy().env().set().values());
      scenario.steps().stream()
          .map(Step::action)
          .filter(action -> !(action instanceof Action.Key))
          .forEach(action -> texts.add(Keys.typedBy(action)));
    }
    for (Matcher each = REFERENCE.matcher(String.join("\n", texts)); each.find(); ) {
      String name = each.group(1);
      // A tape takes any value for a credential, so a replay needs only a stand-in.
      values.put(name, environment.getOrDefault(name, "unset-" + name));
      if (!environment.containsKey(name)) {
        unset.add(name);
      }
    }
  }

  static String name(int number) {
    return PREFIX + number;
  }

  static String reference(int number) {
    return "{{env:" + name(number) + "}}";
  }

  static boolean occurIn(String text) {
    return REFERENCE.matcher(text).find();
  }

  /** Returns the values, which must be masked. */
  public Collection<String> values() {
    return values.values();
  }

  /** Returns a text with the values in the place of the references. */
  public String expand(String text) {
    return values.isEmpty()
        ? text
        : REFERENCE
            .matcher(text)
            .replaceAll(
                each -> Matcher.quoteReplacement(values.getOrDefault(each.group(1), each.group())));
  }

  public RunSpec expand(RunSpec run) {
    return values.isEmpty() ? run : rewrite(run, (before, text) -> expand(text));
  }

  /** Changes each argument and variable, given what precedes it in a command line and its text. */
  static RunSpec rewrite(RunSpec run, BinaryOperator<String> change) {
    var args = new ArrayList<String>();
    String line = run.command().substring(run.command().lastIndexOf('/') + 1) + " ";
    for (String arg : run.args()) {
      args.add(change.apply(line, arg));
      line += Secrets.quoted(arg) + " ";
    }
    Policy.Builder policy = run.policy().toBuilder();
    run.policy()
        .env()
        .set()
        .forEach(
            (name, value) -> {
              String changed = change.apply(name + "=", value);
              if (!changed.equals(value)) {
                policy.setEnv(name, changed);
              }
            });
    return new RunSpec(run.command(), args, run.cwd(), run.size(), policy.build());
  }

  /**
   * Throws {@code E_CLI_INVALID_ARG} if a variable is unset. Call it before the real program runs.
   */
  public void requireAll() {
    if (!unset.isEmpty()) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          "the scenario takes a secret from "
              + String.join(" and ", unset)
              + "; set that in the environment, or replay from a tape");
    }
  }
}
