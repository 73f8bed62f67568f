package dev.ccontrol.replay.cli.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.screen.Cursor;
import dev.ccontrol.replay.screen.Screen;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultTest {
  private static Optional<Fault> crash(int code, String output, Action input) {
    var screen =
        new Screen(TerminalSize.DEFAULT, List.of(), new Cursor(0, 0, true), false, "", List.of());
    return Fault.crash(
        new Reply(
            Reply.State.ENDED,
            output.replace("~", "\n"),
            screen,
            List.of(),
            false,
            ExitStatus.exited(code)),
        () -> ExitRequest.of(input));
  }

  private static Fault crash(String output) {
    return crash(1, output, Inputs.line("get")).orElseThrow();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          true  | compact | 3   | cannot compact
          true  | load x  | 1   | load failed: x
          true  | quit    | 139 | ''
          true  | quit    | 255 | Illegal division by zero at calc.pl line 4.
          true  | quit    | 1   | Traceback (most recent call last):~  File "a.py", line 3, in f~KeyError: 1
          true  | Ctrl+D  | 139 | ''
          false | get     | 0   | Traceback (most recent call last):
          false | exit 3  | 3   | exit
          false | .exit 0 | 1   | /usr/bin/xdg-open: 882: lynx: not found
          false | Ctrl+C  | 130 | ^C
          false | Ctrl+D  | 1   | Traceback (most recent call last):~  File "a.py", line 3, in f~EOFError~
          """)
  void aFailureIsACrashUnlessTheProgramWasAskedToEnd(
      boolean isCrash, String typed, int code, String output) {
    Action input = typed.startsWith("Ctrl+") ? Action.key(typed) : Inputs.line(typed);
    assertThat(crash(code, output, input).isPresent()).isEqualTo(isCrash);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ./todo.sh: line 8: nope: unbound variable                         | todo.sh: line 8:
          ./run.sh: line 2: 417 Segmentation fault ./calc                   | ''
          Illegal division by zero at calc.pl line 4.                       | at calc.pl line 4
          at java.base/Integer.parse(Integer.java:6)~at Shop.f(Shop.java:5) | Shop.java:5
          File "a.py", line 9~File "a.py", line 3~File "/lib/python3/re.py", line 1 | File "a.py", line 3
          cannot compact                                                    | ''
          """)
  void aCrashKeepsThePlaceThatItNames(String output, String place) {
    assertThat(crash(output).place()).isEqualTo(place);
  }

  private static Finding finding(Fault fault, String... lines) {
    return new Finding(fault, Stream.of(lines).map(Inputs::line).toList());
  }

  @Test
  void faultsAreToldApartByTheirPlaceOrElseByTheirCommand() {
    Fault line3 = crash("File \"a.py\", line 3~KeyError");
    Fault line4 = crash("File \"a.py\", line 4~KeyError");
    assertThat(finding(line3, "get 1").isSameFault(finding(line3, "del 1"))).isTrue();
    assertThat(finding(line3, "get 1").isSameFault(finding(line4, "get 1"))).isFalse();
    assertThat(finding(Fault.HANG, "nap -1").isSameFault(finding(Fault.HANG, "show", "nap -7")))
        .isTrue();
    assertThat(finding(Fault.HANG, "show", "dig", "a").isSameFault(finding(Fault.HANG, "dig", "_")))
        .isTrue();
    assertThat(finding(Fault.HANG, "dig", "a").isSameFault(finding(Fault.HANG, "dig", "b")))
        .isFalse();
    assertThat(finding(Fault.HANG, "nap -1").isSameFault(finding(Fault.HANG, "spin"))).isFalse();
  }
}
