package dev.ccontrol.replay.internal.mask;

import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeKind;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.text.TerminalText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** Finds what was typed at password prompts. */
final class Passwords {
  static final String KIND = "password-prompt";

  private static final int LONGEST_PROMPT = 1024;
  private static final Pattern PROMPT =
      Pattern.compile(
          "(?<![a-z])(?:pass ?(?:word|wd|phrase|code)|passwort|kennwort|mot de passe|contraseña|senha|пароль|密码|パスワード"
              + "|pin|otp|secret|token|(?:api|access|secret|private|unseal|encryption)[ _-]?key|(?:verification|security|mfa|2fa) code)"
              + "(?: (?:for|of|to|from) .*| again| ?[(\\[].*[)\\]])? ?(?:[:?：›]|: ?\\[.*\\])\\s*$|^pass(?:word|phrase)>?\\s*$",
          Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
  private static final Pattern QUESTION = Pattern.compile("(?i)\\?|y(?:es)?/no?");
  private static final Pattern YES_OR_NO = Pattern.compile("(?i)y|n|yes|no");

  private Passwords() {}

  static List<String> in(Tape tape) {
    var passwords = new ArrayList<>(EarlyPasswords.in(tape));
    List<Exchange> exchanges = tape.exchanges();
    boolean terminal = tape.meta().kind() != TapeKind.PIPES;
    var verdicts = new HashMap<String, Boolean>();
    for (int first = 1; first < exchanges.size(); first++) {
      Exchange exchange = exchanges.get(first);
      boolean hidden = Objects.equals(exchange.annotations().get(Exchange.PASSWORD_PROMPT), true);
      String prompt = Objects.requireNonNullElse(exchange.pre().prompt(), "");
      if (!hidden && !verdicts.computeIfAbsent(prompt, Passwords::asksForPassword)) {
        continue;
      }
      int last = first;
      while (last + 1 < exchanges.size() && lineGoesOn(exchanges.get(last))) {
        last++;
      }
      List<Exchange> typing = exchanges.subList(first, last + 1);
      String keys =
          Bytes.join(typing.stream().map(KeyRuns::keys).toList())
              .latin1()
              .lines()
              .findFirst()
              .orElse("");
      String answer =
          new Shown(keys, terminal).text().replaceFirst("[\\x00-\\x08\\x0a-\\x1f].*", "");
      String text = Bytes.ofLatin1(answer).text();
      boolean confirms = YES_OR_NO.matcher(text).matches() && QUESTION.matcher(prompt).find();
      if (hidden || !(confirms || (terminal && isEchoed(answer, typing)))) {
        // Bytes that are not UTF-8 stay, and part the text around them.
        Pattern.compile("\ufffd").splitAsStream(text).forEach(passwords::add);
      }
      first = last;
    }
    return passwords;
  }

  static boolean asksForPassword(String prompt) {
    String line = TerminalText.withoutEscapes(prompt).stripTrailing();
    return PROMPT
        .matcher(
            line.substring(Math.max(line.lastIndexOf('\n') + 1, line.length() - LONGEST_PROMPT)))
        .find();
  }

  private static boolean lineGoesOn(Exchange exchange) {
    return exchange.input() instanceof Input.Resize
        || (exchange.input() instanceof Input.Raw raw
            && raw.data().indexOf('\r', 0) < 0
            && raw.data().indexOf('\n', 0) < 0
            && raw.data().indexOf(3, 0) < 0);
  }

  private static boolean isEchoed(String answer, List<Exchange> typing) {
    var parts = new ArrayList<Bytes>();
    for (Exchange exchange : typing) {
      KeyRuns.withEchoInOutput(exchange).output().forEach(chunk -> parts.add(chunk.data()));
    }
    return new Shown(new ByteStream(parts).slice(0, ByteStream.CONTEXT).latin1(), true)
        .text()
        .startsWith(answer);
  }
}
