package dev.ccontrol.replay.internal.redact;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.redact.Redactor;
import dev.ccontrol.replay.tape.Placeholder;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** Runs the redactors and the user's patterns over text, and fails closed. */
final class Detector {
  /** A finding this near to where a window was cut may be incomplete. */
  private static final int MARGIN = 256;

  private static final int CONTEXT_OF_SHORT = 4;

  static final String PATTERN = "pattern";
  private static final Pattern NAMELESS = Pattern.compile("(?i)\\W*+(?:value\\W*+)?");

  private final SecretRules rules;

  /**
   * What {@link EarlySearch} has found in windows from the middle of a stream, by their checksums.
   */
  private final Map<Long, WindowResult> early = new ConcurrentHashMap<>();

  Detector(SecretRules rules) {
    this.rules = rules;
  }

  List<Secret> scan(String value) {
    return scan(ByteStream.of(value), false);
  }

  /**
   * The secrets in one window. The result is not complete if a long secret runs on past the
   * window's end.
   */
  private record WindowResult(List<Secret> secrets, boolean complete) {}

  List<Secret> scan(ByteStream stream, boolean terminal) {
    var found = new ArrayList<Secret>();
    int step = ByteStream.WINDOW;
    List<WindowResult> windows = stream.eachWindow(step, own -> look(stream, terminal, own, step));
    for (int next = 0; next < windows.size(); ) {
      WindowResult result = windows.get(next);
      found.addAll(result.secrets);
      int span = 1;
      while (!result.complete) {
        span *= 2;
        result = look(stream, terminal, next * step, (long) span * step);
        found.addAll(result.secrets);
      }
      next += span;
    }
    return found;
  }

  private WindowResult look(ByteStream stream, boolean terminal, int own, long size) {
    int from = Math.max(0, own - ByteStream.CONTEXT);
    int to = (int) Math.min(stream.length(), own + size + ByteStream.CONTEXT);
    Bytes window = stream.slice(from, to);
    boolean inMiddle = from > 0 && to < stream.length();
    WindowResult known =
        inMiddle && !early.isEmpty() ? early.remove(checksum(window, terminal)) : null;
    return known != null ? known : look(window, terminal, from > 0, to < stream.length());
  }

  /** Searches a window from the middle of a stream, and keeps the result for {@link #scan}. */
  void searchEarly(Bytes window, boolean terminal) {
    early.put(checksum(window, terminal), look(window, terminal, true, true));
  }

  private static long checksum(Bytes window, boolean terminal) {
    long sum = 0;
    // A read-only buffer would be copied by each checksum.
    byte[] bytes = window.toArray();
    for (Checksum half : List.of(new CRC32(), new CRC32C())) {
      half.update(terminal ? 1 : 0);
      half.update(bytes);
      sum = sum << 32 | half.getValue();
    }
    return sum;
  }

  private WindowResult look(Bytes window, boolean terminal, boolean cutBefore, boolean cutAfter) {
    var found = new ArrayList<Secret>();
    var shown = new VisibleText(window.latin1(), terminal);
    String text =
        (shown.text().length() == window.length() ? window : Bytes.ofLatin1(shown.text())).text();
    for (Redactor.Finding finding : find(text)) {
      if (cutAfter && finding.end() > text.length() - MARGIN) {
        if (finding.end() - finding.start() > ByteStream.CONTEXT / 8) {
          return new WindowResult(found, false);
        }
      } else if (!cutBefore || finding.start() > MARGIN) {
        report(text, finding, found);
      }
    }
    if (shown.hidesText()) {
      String source = window.text();
      for (Redactor.Finding finding : find(source)) {
        int end = finding.end();
        boolean endsSequence = source.startsWith("\7", end) || source.startsWith("\u001b\\", end);
        boolean complete =
            !(cutBefore && finding.start() <= MARGIN)
                && !(cutAfter && end > source.length() - MARGIN);
        if (complete && (endsSequence || end - finding.start() >= Secret.LONG)) {
          report(source, finding, found);
        }
      }
    }
    return new WindowResult(found, true);
  }

  /** Reports the parts of a finding that are neither placeholders nor binary. */
  private void report(String text, Redactor.Finding finding, List<Secret> found) {
    int around = Math.max(0, finding.start() - 32);
    int start = finding.start();
    for (Placeholder placeholder :
        Placeholder.findAll(text.substring(around, Math.min(text.length(), finding.end() + 32)))) {
      int from = around + placeholder.start();
      int to = around + placeholder.end();
      boolean withinFinding = placeholder.escaped() && from >= start && to <= finding.end();
      if (to > start && from < finding.end() && !withinFinding) {
        reportText(text, start, from, finding, found);
        start = to;
      }
    }
    reportText(text, start, finding.end(), finding, found);
  }

  private void reportText(
      String text, int from, int to, Redactor.Finding finding, List<Secret> found) {
    int start = from;
    for (int end = from; end <= to; end++) {
      if (end < to && text.charAt(end) != '\ufffd') {
        continue;
      }
      String value = text.substring(start, end);
      // A short value within a word is masked only between the same neighbours.
      boolean inWord =
          value.codePointCount(0, value.length()) < Secret.LONG
              && !Secret.isWholeWord(text, start, end);
      String before = inWord ? wordPart(text, start - 1, -1) : "";
      String after = inWord ? wordPart(text, end, 1) : "";
      var secret = new Secret(value, finding.kind(), null, finding.doubtful(), before, after);
      found.add(finding.kind().equals(PATTERN) ? secret : secret.foundAfter(label(text, start)));
      start = end + 1;
    }
  }

  /**
   * Returns the text before a value on its line, and the line above if that holds the value's name.
   */
  private static String label(String text, int start) {
    String before = text.substring(Math.max(0, start - MARGIN), start);
    String line =
        before.substring(Math.max(before.lastIndexOf('\n'), before.lastIndexOf('\r')) + 1);
    return NAMELESS.matcher(line).matches() ? before : line;
  }

  private static String wordPart(String text, int from, int direction) {
    int at = from;
    while (at >= 0
        && at < text.length()
        && Math.abs(at - from) < CONTEXT_OF_SHORT
        && Secret.isWordChar(text.charAt(at))) {
      at += direction;
    }
    return direction > 0 ? text.substring(from, at) : text.substring(at + 1, from + 1);
  }

  private List<Redactor.Finding> find(String text) {
    var findings = new ArrayList<Redactor.Finding>();
    for (Redactor redactor : rules.redactors()) {
      try {
        for (Redactor.Finding finding : redactor.find(text)) {
          Objects.checkFromToIndex(finding.start(), finding.end(), text.length());
          requireNonNull(finding.kind());
          findings.add(finding);
        }
      } catch (Exception | StackOverflowError | LinkageError | AssertionError e) {
        throw failure(
            "the redactor '" + redactor.name() + "'",
            e,
            "Fix it, or turn it off with --disable-plugin.");
      }
    }
    for (int i = 0; i < rules.patterns().size(); i++) {
      Matcher matcher = rules.patterns().get(i).matcher(text);
      try {
        while (matcher.find()) {
          int group = matcher.groupCount() > 0 && matcher.start(1) >= 0 ? 1 : 0;
          if (matcher.end(group) > matcher.start(group)) {
            findings.add(new Redactor.Finding(matcher.start(group), matcher.end(group), PATTERN));
          }
        }
      } catch (StackOverflowError e) {
        throw failure(
            "--redact pattern " + (i + 1),
            e,
            "Repeat a character class, such as [ab]+, in place of a group, such as (a|b)+.");
      }
    }
    return findings;
  }

  /**
   * Makes the error for a failed search. It omits the cause's message, which may quote a secret.
   */
  private static ReplayException failure(String culprit, Throwable thrown, String advice) {
    String type = thrown.getClass().getName();
    var cause = new RuntimeException(type + " (message withheld)");
    cause.setStackTrace(thrown.getStackTrace());
    return new ReplayException(
        ErrorCode.E_REDACTION,
        culprit
            + " failed with "
            + type
            + ", so secrets cannot be masked and no tape is written. "
            + advice,
        cause);
  }
}
