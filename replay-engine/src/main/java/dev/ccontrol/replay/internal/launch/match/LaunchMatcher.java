package dev.ccontrol.replay.internal.launch.match;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.internal.conversation.TapeIdentity;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.launch.match.LaunchDifference.Field;
import dev.ccontrol.replay.internal.launch.placeholder.Bindings;
import dev.ccontrol.replay.internal.launch.placeholder.Templates;
import dev.ccontrol.replay.internal.runtime.settings.MatchRules;
import dev.ccontrol.replay.internal.storage.index.ArgsBucket;
import dev.ccontrol.replay.internal.storage.index.LaunchGroup;
import dev.ccontrol.replay.internal.storage.index.ProgramTapes;
import dev.ccontrol.replay.mode.CwdMode;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.MaskedSecret;
import dev.ccontrol.replay.tape.Placeholder;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeKind;
import dev.ccontrol.replay.tape.TapeMeta;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Compares one launch with a program's tapes: command, scope, env, cwd, tag and kind. */
public final class LaunchMatcher {
  private final Call call;
  private final MatchRules rules;
  private final TapeMeta launch;
  private final List<Candidate> candidates = new ArrayList<>();
  private final List<Candidate> otherKind = new ArrayList<>();

  /** These match only if the scope swaps temporary names, and so come last. */
  private final List<Candidate> swapping = new ArrayList<>();

  private @Nullable LaunchDifference nearest;

  public LaunchMatcher(Call call, ProgramTapes tapes) {
    this.call = call;
    this.rules = call.rules();
    this.launch = call.meta();
    var buckets = new LinkedHashSet<ArgsBucket>();
    ArgsBucket exact = tapes.withArgs(launch.args());
    if (exact != null) {
      buckets.add(exact);
    }
    for (ArgsBucket bucket : rules.looseArgs() ? tapes.all() : tapes.templated()) {
      if (mayMatch(bucket.args())) {
        buckets.add(bucket);
      }
    }
    for (ArgsBucket bucket : buckets) {
      for (LaunchGroup group : bucket.groups()) {
        compare(group);
      }
    }
    Collections.sort(candidates);
    Collections.sort(swapping);
    candidates.addAll(swapping);
    Collections.sort(otherKind);
  }

  /** Returns the tapes that match, best first. */
  public List<Candidate> candidates() {
    return candidates;
  }

  /** Returns the tapes that differ only in being of a PTY rather than pipes, or the reverse. */
  public List<Candidate> otherKind() {
    return otherKind;
  }

  /**
   * Returns the difference that was found last in the order of comparison, among tapes whose
   * arguments match.
   */
  public @Nullable LaunchDifference nearest() {
    return nearest;
  }

  /**
   * A first test on the arguments in a tape's header. The header does not say which secrets held
   * spaces, so here any may.
   */
  private boolean mayMatch(List<String> args) {
    var secrets = new ArrayList<MaskedSecret>();
    for (Placeholder placeholder : Placeholder.findAll(String.join(" ", args))) {
      secrets.add(new MaskedSecret(placeholder.secretNumber(), "", null, true));
    }
    return matchArgs(args, templatesFor(secrets), new ArrayList<>()) != null;
  }

  private Templates templatesFor(List<MaskedSecret> secrets) {
    return new Templates(
        Tape.of(
            launch.toBuilder().scope(null).redacted(secrets).build(), List.of(Exchange.of(null))),
        call);
  }

  /** Describes how stored arguments differ from the launch's. */
  public LaunchDifference argsDifference(String tape, List<String> args) {
    var reasons = new ArrayList<String>();
    matchArgs(args, templatesFor(List.of()), reasons);
    Templates templates = templatesFor(List.of());
    var received = new ArrayList<>(launch.args());
    var differing = new ArrayList<Integer>();
    int shared = Math.min(args.size(), received.size());
    for (int at = 0; at < Math.max(args.size(), received.size()); at++) {
      if (at >= shared || templates.match(args.get(at), received.get(at), Bindings.NONE) == null) {
        differing.add(at);
      } else if (Placeholder.findAll(args.get(at)).stream()
          .allMatch(each -> each.secretNumber() == 0)) {
        // A path that fits its placeholder is shown as that, so that it is not marked as different.
        received.set(at, args.get(at));
      }
    }
    boolean shifted = args.size() != received.size() && differing.get(0) < shared;
    return new LaunchDifference(
        tape,
        Field.ARGS,
        commandLine(args),
        commandLine(received),
        reasons,
        Objects.requireNonNullElse(
            refusedSecret(args, templates),
            shifted ? "The number of arguments has changed." : howToIgnore(differing)));
  }

  private static String howToIgnore(List<Integer> positions) {
    if (positions.isEmpty()) {
      return "Each argument fits alone, but one placeholder would have to stand for two values.";
    }
    return (positions.size() == 1 ? "If that argument does" : "If those arguments do")
        + " not matter, pass "
        + positions.stream().map(at -> "--ignore-args " + at).collect(Collectors.joining(" "))
        + ".";
  }

  /**
   * Explains the first argument that differs, if a secret that takes only one value is the cause.
   */
  private @Nullable String refusedSecret(List<String> stored, Templates templates) {
    Bindings bound = Bindings.NONE;
    for (int i = 0; stored.size() == launch.args().size() && i < stored.size(); i++) {
      Bindings next = templates.match(stored.get(i), launch.args().get(i), bound);
      if (next == null) {
        return templates.explain(stored.get(i), launch.args().get(i), bound);
      }
      bound = next;
    }
    return null;
  }

  public String commandLine(List<String> args) {
    return commandLine(launch.program(), args);
  }

  public static String commandLine(String program, List<String> args) {
    var line = new StringBuilder(program);
    for (String arg : args) {
      line.append(' ').append(arg.isEmpty() || arg.indexOf(' ') >= 0 ? "'" + arg + "'" : arg);
    }
    return line.toString();
  }

  private void compare(LaunchGroup group) {
    TapeMeta recorded = group.meta();
    var templates = new Templates(group.first().tape(), call);
    Bindings bindings = matchArgs(recorded.args(), templates, new ArrayList<>());
    if (bindings == null) {
      String remedy = refusedSecret(recorded.args(), templates);
      if (remedy != null) {
        differs(
            group,
            Field.ARGS,
            commandLine(recorded.args()),
            commandLine(launch.args()),
            List.of(),
            remedy);
      }
      return;
    }
    boolean exactArgs =
        bindings.isEmpty()
            && bindings.temporary().isEmpty()
            && templates.match(recorded.args(), launch.args(), bindings) != null;
    if (!Objects.equals(recorded.scope(), launch.scope())) {
      differs(
          group,
          Field.SCOPE,
          recorded.scope(),
          launch.scope(),
          List.of(),
          recorded.scope() == null
              ? "A scope replays only tapes recorded in it."
              : "That tape replays only in its own test, or under `ccontrol with --scope "
                  + recorded.scope()
                  + "`.");
      return;
    }
    bindings = matchEnv(group, templates, bindings);
    bindings = bindings == null ? null : matchCwd(group, templates, bindings);
    if (bindings != null && matchTag(group)) {
      (!matchKind(group)
              ? otherKind
              : templates.swapsTemporaryNames(bindings) ? swapping : candidates)
          .add(new Candidate(group, bindings, exactArgs));
    }
  }

  private @Nullable Bindings matchArgs(
      List<String> stored, Templates templates, List<String> reasons) {
    Bindings bindings = templates.match(stored, launch.args(), Bindings.NONE);
    if (bindings != null || !rules.looseArgs()) {
      return bindings;
    }
    bindings = templates.match(normal(stored), normal(launch.args()), Bindings.NONE);
    if (bindings != null) {
      call.debug(
          "normalization",
          () -> "the arguments match once ignored and normalized parts are left out");
      return withTemporaryNames(stored, templates, bindings);
    }
    Bindings names = withTemporaryNames(stored, templates, Bindings.NONE);
    var recorded = new ArrayList<>(List.of(launch.program()));
    stored.forEach(arg -> recorded.add(templates.expand(arg, names)));
    var received = new ArrayList<>(List.of(launch.program()));
    received.addAll(launch.args());
    return Matchers.anyAccepts(
            call,
            rules.commandMatchers(),
            matcher -> matcher.match(recorded, received, call.context()),
            reasons)
        ? names
        : null;
  }

  /** An argument that does not count may still give a temporary name that the output shows. */
  private Bindings withTemporaryNames(List<String> stored, Templates templates, Bindings bindings) {
    Bindings bound = bindings;
    for (int i = 0; i < Math.min(stored.size(), launch.args().size()); i++) {
      bound = templates.withTemporaryNames(stored.get(i), launch.args().get(i), bound);
    }
    return bound;
  }

  private List<String> normal(List<String> args) {
    return rules.args().apply(args).stream().map(rules::normalize).toList();
  }

  /** A foreign tape holds its machine's whole environment, of which only allowed names count. */
  private @Nullable Bindings matchEnv(LaunchGroup group, Templates templates, Bindings bindings) {
    Map<String, String> stored = group.meta().env();
    if (stored == null) {
      return bindings;
    }
    Map<String, String> given = requireNonNull(launch.env());
    Map<String, String> recorded =
        group.foreign() ? rules.env().onlyAllowed(stored) : rules.env().withoutIgnored(stored);
    Map<String, String> received = group.foreign() ? rules.env().onlyAllowed(given) : given;
    var names = new TreeSet<>(recorded.keySet());
    names.addAll(received.keySet());
    Bindings bound = bindings;
    for (String name : names) {
      String was = recorded.get(name);
      String is = received.get(name);
      bound = was == null || is == null ? null : templates.match(was, is, bound);
      if (bound == null) {
        var expanded = new TreeMap<>(recorded);
        expanded.replaceAll((key, value) -> templates.expand(value, bindings));
        var reasons = new ArrayList<String>();
        if (Matchers.anyAccepts(
            call,
            rules.envMatchers(),
            matcher -> matcher.match(expanded, received, call.context()),
            reasons)) {
          return bindings;
        }
        String refused = was == null || is == null ? null : templates.explain(was, is, bindings);
        boolean onlyFolders =
            was != null
                && !templates.hasWildcard(was, Bindings.NONE)
                && !templates.hasTemporaryName(was);
        differs(
            group,
            Field.ENV,
            was == null ? null : name + "=" + (onlyFolders ? expanded.get(name) : was),
            is == null ? null : name + "=" + is,
            reasons,
            (refused == null ? "" : refused + " ")
                + (is == null
                    ? "Set it, or pass --allow-env " + name + " if it is inherited. "
                    : "")
                + "If it does not matter, pass --ignore-env "
                + name
                + ".");
        return null;
      }
    }
    return bound;
  }

  private @Nullable Bindings matchCwd(LaunchGroup group, Templates templates, Bindings bindings) {
    String recorded = group.meta().cwd();
    Bindings bound =
        recorded != null && templates.hasTemporaryName(recorded)
            ? templates.match(recorded, call.folders().valueOf("cwd"), bindings)
            : null;
    return bound != null ? bound : isSameCwd(group, templates, bindings) ? bindings : null;
  }

  private boolean isSameCwd(LaunchGroup group, Templates templates, Bindings bindings) {
    String recorded = group.meta().cwd();
    String received = requireNonNull(launch.cwd());
    if (recorded == null
        || recorded.equals(received)
        || rules.cwdMode() == CwdMode.IGNORE
        || (group.foreign() && !rules.cwdAsked())) {
      return true;
    }
    boolean temporary = templates.hasTemporaryName(recorded);
    boolean masked = !temporary && templates.hasWildcard(recorded, Bindings.NONE);
    var reasons = new ArrayList<String>();
    if (recorded.equals(call.folders().valueOf("cwd"))
        || (masked
            && templates.match(recorded, templates.expand(received, bindings), bindings) != null)
        || Matchers.anyAccepts(
            call,
            rules.cwdMatchers(),
            matcher -> matcher.match(recorded, received, call.context()),
            reasons)) {
      return true;
    }
    String cwd = call.folders().valueOf("cwd");
    String refused = temporary ? templates.explain(recorded, cwd, bindings) : null;
    differs(
        group,
        Field.CWD,
        recorded,
        temporary ? cwd : received,
        reasons,
        (refused == null ? "" : refused + " ")
            + "If the folder does not matter, pass --match-cwd ignore.");
    return false;
  }

  /**
   * Without a tag, a tagged tape matches too, unless it was given a secret: it may be the recording
   * of a wrong password.
   */
  private boolean matchTag(LaunchGroup group) {
    String recorded = group.meta().tag();
    if (Objects.equals(recorded, launch.tag())
        || (launch.tag() == null && group.tapes().stream().noneMatch(LaunchMatcher::takesSecret))) {
      return true;
    }
    differs(
        group,
        Field.TAG,
        recorded,
        launch.tag(),
        List.of(),
        recorded == null
            ? "Leave out --tag to replay that tape."
            : "Pass --tag " + recorded + " to replay that tape.");
    return false;
  }

  private static boolean takesSecret(StoredTape stored) {
    return !stored.tape().meta().redacted().isEmpty()
        && TapeIdentity.of(stored.tape()).holdsCredential();
  }

  private boolean matchKind(LaunchGroup group) {
    TapeMeta recorded = group.meta();
    if (recorded.kind() == TapeKind.ANY || kindOf(recorded).equals(kindOf(launch))) {
      return true;
    }
    differs(
        group,
        Field.KIND,
        kindOf(recorded),
        kindOf(launch),
        List.of(),
        recorded.kind() == launch.kind()
            ? "Send stderr to the same place as when it was recorded."
            : recorded.kind() == TapeKind.PTY
                ? "Pass --pty to replay that tape."
                : "Pass --pipes (Launch.withPipes) to replay that tape.");
    return false;
  }

  public static String kindOf(TapeMeta meta) {
    return meta.kind() == TapeKind.PTY
        ? "a terminal"
        : meta.mergeStderr() ? "pipes with stderr merged" : "pipes";
  }

  private void differs(
      LaunchGroup group,
      Field field,
      @Nullable String recorded,
      @Nullable String received,
      List<String> reasons,
      String remedy) {
    if (nearest == null || field.compareTo(nearest.field()) > 0) {
      nearest =
          new LaunchDifference(
              group.first().id(),
              field,
              Objects.toString(recorded, "(none)"),
              Objects.toString(received, "(none)"),
              reasons,
              remedy);
    }
  }
}
