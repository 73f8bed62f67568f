package dev.ccontrol.replay.internal.scenario.artifact;

import dev.ccontrol.replay.internal.redact.ArtifactMasker;
import dev.ccontrol.replay.internal.terminal.Keys;
import dev.ccontrol.replay.policy.Comparison;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.Condition;
import dev.ccontrol.replay.scenario.MouseAction;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.scenario.Step;
import dev.ccontrol.replay.scenario.Target;
import dev.ccontrol.replay.screen.Snapshot;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Masks what a run was given: its command, policy and steps. */
final class RunSpecMasker {
  private final ArtifactMasker masker;

  RunSpecMasker(ArtifactMasker masker) {
    this.masker = masker;
  }

  RunSpec run(RunSpec run) {
    return new RunSpec(
        masker.value(run.command()),
        run.args().stream().map(masker::value).toList(),
        optional(run.cwd()),
        run.size(),
        policy(run.policy()));
  }

  private Policy policy(Policy policy) {
    Policy.Fs fs = policy.fs();
    var variables = new TreeMap<>(policy.env().set());
    variables.replaceAll((name, value) -> masker.value(value));
    Comparison comparison = policy.comparison();
    return new Policy(
        policy.version(),
        policy.automatic(),
        policy.disposable(),
        policy.isolation(),
        policy.network(),
        policy.acknowledged(),
        new Policy.Fs(
            paths(fs.allowedRead()),
            paths(fs.allowedWrite()),
            optional(fs.workingDir()),
            fs.strictWrite()),
        new Policy.Exec(paths(policy.exec().allowedExecutables()), policy.exec().allowShell()),
        new Policy.Env(policy.env().allowlist(), variables, policy.env().inherit()),
        policy.budgets(),
        new Policy.Artifacts(
            policy.artifacts().enabled(),
            optional(policy.artifacts().dir()),
            policy.artifacts().overwrite()),
        new Comparison(
            comparison.strict(),
            comparison.filters(),
            comparison.rules() == null ? null : rules(comparison.rules())));
  }

  List<Comparison.Rule> rules(List<Comparison.Rule> rules) {
    return rules.stream()
        .map(
            rule ->
                new Comparison.Rule(
                    rule.target(), masker.value(rule.pattern()), masker.value(rule.replace())))
        .toList();
  }

  Map<String, Scenario.Fixture> files(Map<String, Scenario.Fixture> files) {
    var masked = new HashMap<String, Scenario.Fixture>();
    files.forEach(
        (name, fixture) ->
            masked.put(
                masker.value(name),
                fixture instanceof Scenario.Fixture.Text text
                    ? new Scenario.Fixture.Text(masker.value(text.text()))
                    : new Scenario.Fixture.Copy(path(((Scenario.Fixture.Copy) fixture).source()))));
    return masked;
  }

  Path path(Path path) {
    return Path.of(masker.value(path.toString()));
  }

  private @Nullable Path optional(@Nullable Path path) {
    return path == null ? null : path(path);
  }

  private List<Path> paths(List<Path> paths) {
    return paths.stream().map(this::path).toList();
  }

  /** Masks the steps' keys as one stream, since a secret may be typed a key to a step. */
  List<Step> steps(List<Step> steps) {
    List<String> typed = steps.stream().map(step -> Keys.typedBy(step.action())).toList();
    List<String> masked = masker.input(typed);
    var result = new ArrayList<Step>();
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      boolean secret = !masked.get(i).equals(typed.get(i));
      // Steps that press one key are often named after it.
      boolean nameShowsKey = secret && step.action() instanceof Action.Key;
      result.add(
          new Step(
              nameShowsKey ? "step-" + (i + 1) : masker.excerpt(step.id()),
              nameShowsKey ? "***" : masker.excerpt(step.name()),
              secret ? entering(masked.get(i), step.action()) : action(step.action()),
              step.assertions().stream().map(this::assertion).toList(),
              step.timeout(),
              step.retries()));
    }
    return result;
  }

  private static Action entering(String masked, Action original) {
    return original instanceof Action.Paste
        ? Action.paste(masked.replace('\r', '\n'))
        : Action.text(masked);
  }

  private Action action(Action action) {
    if (action instanceof Action.Text text) {
      return Action.text(masker.value(text.text()));
    } else if (action instanceof Action.Paste paste) {
      return Action.paste(masker.value(paste.text()));
    } else if (action instanceof MouseAction mouse) {
      return mouse(mouse);
    }
    return action instanceof Action.Wait wait && wait.condition() instanceof Condition.Holds holds
        ? Action.waitFor(new Condition.Holds(assertion(holds.assertion())))
        : action;
  }

  private MouseAction mouse(MouseAction action) {
    if (action instanceof MouseAction.Click click) {
      return new MouseAction.Click(
          target(click.at()), click.button(), click.count(), click.modifiers());
    } else if (action instanceof MouseAction.Drag drag) {
      return new MouseAction.Drag(
          target(drag.from()), target(drag.to()), drag.button(), drag.modifiers());
    } else if (action instanceof MouseAction.Scroll scroll && scroll.at() != null) {
      return new MouseAction.Scroll(
          scroll.direction(), scroll.count(), target(scroll.at()), scroll.modifiers());
    }
    return action instanceof MouseAction.Hover hover
        ? new MouseAction.Hover(target(hover.at()), hover.modifiers())
        : action;
  }

  private Target target(Target target) {
    return target instanceof Target.Text text
        ? new Target.Text(masker.excerpt(text.text()), text.index())
        : target;
  }

  Assertion assertion(Assertion assertion) {
    if (assertion instanceof Assertion.Text text) {
      return new Assertion.Text(text.test(), masker.excerpt(text.operand()));
    }
    if (assertion instanceof Assertion.ScreenSnapshot shot) {
      Snapshot real = shot.snapshot();
      List<String> patterns = real.patterns().stream().map(masker::excerpt).toList();
      return Assertion.snapshot(
          shot.folder(), new Snapshot(real.name(), real.styles(), patterns, real.regions()));
    }
    return assertion instanceof Assertion.Line line
        ? new Assertion.Line(line.test(), line.line(), masker.excerpt(line.operand()))
        : assertion;
  }
}
