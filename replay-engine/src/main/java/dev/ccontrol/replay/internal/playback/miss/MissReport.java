package dev.ccontrol.replay.internal.playback.miss;

import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.internal.conversation.TwoLineDiff;
import dev.ccontrol.replay.internal.launch.Call;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Builds the message of a miss. Everything quoted is masked first. */
final class MissReport {
  private static final Pattern WORD = Pattern.compile("\\S+");

  private final Call call;
  private final String headline;
  private final StringBuilder text = new StringBuilder();

  /** Begins with a headline that is a whole sentence, given without its full stop. */
  MissReport(Call call, String headline) {
    this(call, headline, ".");
  }

  /** Begins with a headline and the rest of the first line. */
  MissReport(Call call, String headline, String rest) {
    this.call = call;
    this.headline = headline;
    text.append(headline).append(rest);
  }

  /** Adds a line of our own words. */
  MissReport line(String line) {
    text.append('\n').append(line);
    return this;
  }

  MissReport received(String received) {
    return line("  received  " + TwoLineDiff.brief(call.mask(received)));
  }

  MissReport contrast(String recorded, String received) {
    return line(
        TwoLineDiff.of(
            "recorded",
            call.mask(recorded),
            "received",
            maskedLikeRecorded(recorded, call.mask(received))));
  }

  MissReport reasons(List<String> reasons) {
    reasons.forEach(reason -> line("  " + call.mask(reason)));
    return this;
  }

  /**
   * Masks each received word that stands where the tape has a secret, since it is probably one too.
   */
  private static String maskedLikeRecorded(String recorded, String received) {
    if (!recorded.contains("{{secret:")) {
      return received;
    }
    List<String> recordedWords =
        WORD.matcher(recorded).results().map(word -> word.group()).toList();
    boolean aligned = WORD.matcher(received).results().count() == recordedWords.size();
    Iterator<String> counterparts = recordedWords.iterator();
    return WORD.matcher(received)
        .replaceAll(
            word -> {
              boolean safe =
                  aligned
                      ? !counterparts.next().contains("{{secret:")
                      : recordedWords.contains(word.group());
              return safe ? Matcher.quoteReplacement(word.group()) : "***";
            });
  }

  TapeMissException toMiss(TapeMissException.Kind kind, @Nullable String nearestTape) {
    return new TapeMissException(kind, nearestTape, headline, text.toString());
  }
}
