package dev.ccontrol.replay.internal.launch.placeholder;

import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.paths.TemporaryPaths;
import dev.ccontrol.replay.tape.Placeholder;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TemporaryName;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a tape's temporary names show as in one call, and what is accepted in their place.
 *
 * <p>A name's value is the first of these: what this call gave, what its scope has bound, what the
 * variable that held it has now, and one like the recorded one.
 */
final class TemporaryLookup {
  /** Stands in for a name of which the tape has no example. */
  private static final String ANY_NAME = "{{tmpdir}}/tmp.AbCdEfGh12";

  private static final Pattern BARE_NAME = Pattern.compile("[\\w.+@-]*\\w");

  private final Tape tape;
  private final Call call;
  private final TemporaryPaths paths;
  private final boolean inScope;

  /** The numbers whose examples are being filled in, so that an edited tape cannot make a loop. */
  private final Set<Integer> resolving = new HashSet<>();

  TemporaryLookup(Tape tape, Call call) {
    this.tape = tape;
    this.call = call;
    this.paths = call.folders().temporaryPaths();
    this.inScope = Objects.equals(tape.meta().scope(), call.scope());
  }

  /** Returns the path that the call or its scope has for a number, or null. */
  @Nullable String bound(int number, Bindings bindings) {
    String given = bindings.temporary().get(number);
    if (given != null && given.startsWith("/")) {
      return given;
    }
    return inScope && !isMadeUpHere(number) ? paths.pathOf(number) : null;
  }

  private boolean isMadeUpHere(int number) {
    return tape.meta().temporary().stream()
        .anyMatch(name -> name.number() == number && name.renew() == TemporaryName.Renew.ALWAYS);
  }

  /** Returns a placeholder's value if the call or its scope has given one. */
  @Nullable String known(Placeholder placeholder, Bindings bindings) {
    String path = bound(placeholder.temporaryNumber(), bindings);
    if (path != null) {
      return paths.inForm(path, placeholder.form());
    }
    return placeholder.form() == Placeholder.Form.NAME
        ? bindings.temporary().get(placeholder.temporaryNumber())
        : null;
  }

  private static String nameOf(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /**
   * Returns what output shows for a placeholder.
   *
   * @param expand fills in the placeholders of an example
   */
  String shown(Placeholder placeholder, Bindings bindings, UnaryOperator<String> expand) {
    String value = known(placeholder, bindings);
    if (value != null) {
      return value;
    }
    String path = madeUp(placeholder.temporaryNumber(), expand);
    String givenAlone = bindings.temporary().get(placeholder.temporaryNumber());
    return paths.inForm(
        givenAlone == null ? path : path.substring(0, path.lastIndexOf('/') + 1) + givenAlone,
        placeholder.form());
  }

  private String madeUp(int number, UnaryOperator<String> expand) {
    TemporaryName name =
        tape.meta().temporary().stream()
            .filter(each -> each.number() == number && !resolving.contains(number))
            .findFirst()
            .orElse(new TemporaryName(number, ANY_NAME, TemporaryName.Renew.ALWAYS, null));
    String inherited =
        name.env() == null
            ? null
            : paths.nameAround(call.environment().getOrDefault(name.env(), ""));
    if (inherited != null) {
      return inherited;
    }
    resolving.add(number);
    String example = expand.apply(name.example());
    resolving.remove(number);
    return paths.renewed(number, example, name.renew());
  }

  /**
   * Returns the gap that a name leaves in arguments or input.
   *
   * @param following the stored text after it, with one char per byte
   */
  Wildcards.Gap gap(Placeholder placeholder, String following, boolean anyValue) {
    int number = placeholder.temporaryNumber();
    boolean bare = placeholder.form() == Placeholder.Form.NAME;
    return new Wildcards.Gap(
        -1 - placeholder.start(),
        bare ? "/\0\r\n" : "\0\r\n",
        value -> bare ? BARE_NAME.matcher(value).matches() : paths.accepts(value, following),
        (bindings, value) ->
            anyValue
                ? bindings.withTemporary(number, value)
                : bind(number, bare ? inWorkingFolder(value, following) : value, bindings));
  }

  /** A name without a folder is a relative path if the call runs in a temporary folder. */
  private String inWorkingFolder(String name, String following) {
    String path = call.folders().valueOf("cwd") + "/" + name;
    return paths.accepts(path, following) ? path : name;
  }

  /**
   * Returns the bindings with this value, or null if the number or the value has another partner.
   */
  @Nullable Bindings bind(int number, String value, Bindings bindings) {
    String given = bindings.temporary().get(number);
    String earlier = given != null ? given : bound(number, bindings);
    if (!value.startsWith("/") && earlier != null) {
      return nameOf(earlier).equals(value) ? bindings : null;
    }
    boolean agrees = given == null || isSame(given, value) || given.equals(nameOf(value));
    boolean free =
        bindings.temporary().entrySet().stream()
                .noneMatch(other -> other.getKey() != number && isSame(other.getValue(), value))
            && (!inScope || paths.mayBind(number, value, tape.meta()));
    return agrees && free ? bindings.withTemporary(number, value) : null;
  }

  /** Returns whether some of the bindings are not those that the scope has so far. */
  boolean swaps(Bindings bindings) {
    for (Map.Entry<Integer, String> given : bindings.temporary().entrySet()) {
      if (given.getValue().startsWith("/")) {
        int number = paths.numberOf(given.getValue());
        if (number != given.getKey() && (number > 0 || paths.pathOf(given.getKey()) != null)) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean isSame(String one, String other) {
    return one.equals(other) || paths.realPath(one).equals(paths.realPath(other));
  }

  private int otherNumber(String value, Bindings bindings) {
    for (Map.Entry<Integer, String> given : bindings.temporary().entrySet()) {
      if (isSame(given.getValue(), value)) {
        return given.getKey();
      }
    }
    return inScope ? paths.numberOf(value) : 0;
  }

  /** Says why names that would each do were refused together, or returns null if they were not. */
  @Nullable String conflict(Bindings given, Bindings bindings) {
    Bindings accepted = bindings;
    for (Map.Entry<Integer, String> each : given.temporary().entrySet()) {
      Bindings next = bind(each.getKey(), each.getValue(), accepted);
      if (next == null) {
        String name = Placeholder.forTemporary(each.getKey(), Placeholder.Form.PATH);
        String earlier = bound(each.getKey(), accepted);
        return call.mask(
            earlier != null
                ? "The temporary name %s is %s in this run, and the recording had the same name here."
                    .formatted(name, earlier)
                : "%s is already {{tmp:%d}} in this run, and the recording had another temporary name here."
                    .formatted(each.getValue(), otherNumber(each.getValue(), accepted)));
      }
      accepted = next;
    }
    return null;
  }

  /** Binds a number for the rest of the scope. */
  void share(int number, String path) {
    if (path.startsWith("/")) {
      paths.bindReplayed(number, path, tape.meta());
    }
  }
}
