package dev.ccontrol.replay.internal.scenario.capture;

import dev.ccontrol.replay.internal.conversation.Keystrokes;
import dev.ccontrol.replay.internal.redact.ArtifactMasker;
import dev.ccontrol.replay.internal.terminal.Keys;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.RunSpec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Puts a reference to a variable in the place of each secret that a session was given. */
public final class TypedSecrets {
  private static final Action BACKSPACE = Action.key("Backspace");
  private static final Action CLEAR_LINE = Action.key("Ctrl+U");

  private final ArtifactMasker masker;
  private final Map<String, Integer> numbers = new LinkedHashMap<>();

  public TypedSecrets(ArtifactMasker masker) {
    this.masker = masker;
  }

  /** Returns the variables that have been referred to. */
  List<String> variables() {
    return numbers.values().stream().map(SecretVariables::name).toList();
  }

  private String reference(String secret) {
    return SecretVariables.reference(numbers.computeIfAbsent(secret, unused -> numbers.size() + 1));
  }

  public RunSpec hideIn(RunSpec run) {
    return SecretVariables.rewrite(
        run, (before, text) -> masker.value(before, text, this::reference));
  }

  /** Returns the moments with each secret in its first key. Its other keys become empty texts. */
  List<Moment> hideIn(List<Moment> moments) {
    List<String> typed = moments.stream().map(moment -> Keys.typedBy(moment.action())).toList();
    List<String> hidden = masker.input(typed, this::reference);
    var result = new ArrayList<Moment>();
    for (int i = 0; i < moments.size(); i++) {
      Moment moment = moments.get(i);
      String keys = hidden.get(i);
      result.add(
          keys.equals(typed.get(i))
              ? moment
              : moment.with(
                  moment.action() instanceof Action.Paste
                      ? Action.paste(keys.replace('\r', '\n'))
                      : Action.text(keys)));
    }
    for (int start = 0, end; start < result.size(); start = end + 1) {
      end = start;
      while (end < result.size() && editsLine(result.get(end).action())) {
        end++;
      }
      dropCorrections(result.subList(start, end));
    }
    return result;
  }

  /** What was typed by mistake and erased beside a secret is likely to be a part of it. */
  private static void dropCorrections(List<Moment> line) {
    String keys =
        line.stream().map(moment -> Keys.typedBy(moment.action())).collect(Collectors.joining());
    if (SecretVariables.occurIn(keys)) {
      String kept = Keystrokes.corrected(keys.substring(keys.lastIndexOf('\025') + 1));
      if (!kept.equals(keys)) {
        line.replaceAll(moment -> moment.with(Action.text("")));
        line.set(0, line.get(0).with(Action.text(kept)));
      }
    }
  }

  private static boolean editsLine(Action action) {
    return action instanceof Action.Text || action.equals(BACKSPACE) || action.equals(CLEAR_LINE);
  }
}
