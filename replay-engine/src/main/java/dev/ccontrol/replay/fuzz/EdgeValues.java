package dev.ccontrol.replay.fuzz;

import dev.ccontrol.replay.scenario.Action;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The inputs that programs most often mishandle. */
final class EdgeValues {
  static final List<String> SMALL_NUMBERS = List.of("0", "1", "2", "3", "-1", "10");

  static final List<String> NUMBERS =
      words(
          "0 -1 -0 08 0.5 99 100 127 128 255 256 1000 -1000 32768 65536 1000000 2147483647 2147483648"
              + " -2147483648 4294967296 9223372036854775807 -9223372036854775808"
              + " 99999999999999999999 1e308 1e999 NaN 0x10");

  static final List<String> TEXTS =
      Stream.concat(
              words(
                  "a x abc ' \" '' \\ ( ) [ { {} {0} ; , = : - -- # * ? $ % %s%s%s%n . .. / a/b é 日本語 😀 e\u0301")
                  .stream(),
              Stream.of(
                  "", " ", "a".repeat(70), "a".repeat(300), "a".repeat(1100), "9".repeat(300)))
          .toList();

  /** The arguments that every command gets, before chance has its turn. */
  static final List<String> FIRST_ARGUMENTS =
      List.of("0", "-1", "99999999999999999999", "x", "a".repeat(300), "é%s%s%n", "(", "");

  static final List<Action> FIRST_RESIZES =
      List.of(
          Action.resize(120, 300),
          Action.resize(24, 5),
          Action.resize(2, 80),
          Action.resize(1, 1),
          Action.resize(24, 80));

  /**
   * Ctrl+S, Ctrl+Z and Ctrl+\ are left out, since with them the terminal stops or kills any
   * program.
   */
  static final List<String> SPECIAL_KEYS =
      Stream.concat(
              words(
                  "Enter Escape Tab Shift+Tab Backspace Delete Insert Space Up Down Left Right Home End PageUp PageDown"
                      + " F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Ctrl+Space Ctrl+Left Alt+b Alt+x é 日 😀")
                  .stream(),
              "ABCDEFGKLNOPRTUVWXY".chars().mapToObj(letter -> "Ctrl+" + (char) letter))
          .toList();

  static final List<String> CHARACTERS =
      IntStream.rangeClosed('!', '~').mapToObj(Character::toString).toList();

  private static final List<Integer> ROWS = List.of(1, 2, 3, 5, 10, 24, 25, 60, 120);
  private static final List<Integer> COLUMNS = List.of(1, 2, 5, 10, 20, 40, 80, 81, 132, 300);

  private EdgeValues() {}

  static Action resize(SeededRandom random) {
    return Action.resize(random.pick(ROWS), random.pick(COLUMNS));
  }

  private static List<String> words(String text) {
    return List.of(text.split(" "));
  }
}
