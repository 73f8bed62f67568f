package dev.ccontrol.replay.internal.playback.miss;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.error.TapeMissException.Kind;
import dev.ccontrol.replay.internal.conversation.TwoLineDiff;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.launch.match.Candidate;
import dev.ccontrol.replay.internal.launch.match.LaunchDifference;
import dev.ccontrol.replay.internal.launch.match.LaunchMatcher;
import dev.ccontrol.replay.internal.storage.index.ArgsBucket;
import dev.ccontrol.replay.internal.storage.index.ProgramTapes;
import dev.ccontrol.replay.internal.storage.index.TapeEntry;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.tape.TapeMeta;
import java.util.List;
import java.util.Locale;

/** Explains why no tape has a launch. */
public final class LaunchMisses {
  private LaunchMisses() {}

  public static TapeMissException noTape(
      Call call, LaunchMatcher matcher, ProgramTapes tapes, String where) {
    String command = matcher.commandLine(call.launch().args());
    var report =
        new MissReport(
            call,
            "no tape in '" + where + "' has the launch " + TwoLineDiff.brief(call.mask(command)));
    LaunchDifference difference = matcher.nearest();
    if (difference == null) {
      ArgsBucket nearest = tapes.nearest(call.launch().args());
      if (nearest == null) {
        return report
            .line(
                call.launch().programName()
                    + " was never recorded "
                    + (call.scope() == null ? "there." : "in this scope."))
            .toMiss(Kind.LAUNCH, null);
      }
      difference = matcher.argsDifference(requireNonNull(nearest.anyId()), nearest.args());
    }
    return report
        .line(
            "The nearest is "
                + difference.tape()
                + ", which differs in "
                + difference.field().name().toLowerCase(Locale.ROOT)
                + ":")
        .contrast(difference.recorded(), difference.received())
        .reasons(difference.reasons())
        .line(difference.remedy())
        .toMiss(Kind.LAUNCH, difference.tape());
  }

  public static TapeMissException oneCallTooMany(Call call, List<Candidate> recorded) {
    String last = recorded.get(recorded.size() - 1).group().first().id();
    return new MissReport(
            call,
            "one call too many: %s was recorded %s in scope %s, and that many have been replayed. The last is %s"
                .formatted(
                    quoted(call, call.meta()),
                    recorded.size() == 1 ? "once" : recorded.size() + " times",
                    call.scope(),
                    last))
        .toMiss(Kind.LAUNCH, last);
  }

  public static TapeMissException severalTags(Call call, TapeMeta one, StoredTape other) {
    return new MissReport(
            call,
            "the call %s was recorded in runs with different tags, and no tag was asked for"
                .formatted(quoted(call, call.meta())))
        .line("Pass --tag " + one.tag() + " or --tag " + other.tape().meta().tag() + ".")
        .toMiss(Kind.AMBIGUOUS, other.id());
  }

  public static TapeMissException passedOver(Call call, StoredTape earlier) {
    return new MissReport(
            call,
            "the call %s comes too early: it was recorded after %s, which has not been made"
                .formatted(quoted(call, call.meta()), quoted(call, earlier.tape().meta())))
        .line(
            "Its answer may depend on that call, which is "
                + earlier.id()
                + ". If the order does not matter, pass --call-order any.")
        .toMiss(Kind.OUT_OF_ORDER, earlier.id());
  }

  public static TapeMissException afterLiveCall(Call call) {
    return new MissReport(
            call,
            "the call %s is not replayed: an earlier call of the scope ran for real, and may have changed the answer"
                .formatted(quoted(call, call.meta())))
        .toMiss(Kind.LAUNCH, null);
  }

  private static String quoted(Call call, TapeMeta launch) {
    return TwoLineDiff.brief(
        call.mask(LaunchMatcher.commandLine(launch.programName(), launch.args())));
  }

  public static TapeMissException otherSize(
      Call call, TapeEntry entry, TerminalSize recorded, TerminalSize actual) {
    return new MissReport(
            call,
            "this session reads the screen, and "
                + entry.stored().id()
                + " differs in terminal size",
            ":")
        .contrast(recorded.toString(), actual.toString())
        .line("Use the recorded size.")
        .toMiss(Kind.LAUNCH, entry.stored().id());
  }
}
