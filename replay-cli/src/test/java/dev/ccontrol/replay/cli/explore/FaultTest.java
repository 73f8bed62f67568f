package dev.ccontrol.replay.cli.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.screen.Cursor;
import dev.ccontrol.replay.screen.Screen;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultTest {
  private static Optional<Fault> crash(int code, String output) {
    var screen =
        new Screen(TerminalSize.DEFAULT, List.of(), new Cursor(0, 0, true), false, "", List.of());
    return Fault.crash(
        new Reply(
            Reply.State.ENDED,
            output.replace("~", "\n"),
            screen,
            List.of(),
            false,
            ExitStatus.exited(code)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          139 | ''
          1   | Traceback (most recent call last):~  File "a.py", line 3, in f~KeyError: 1
          1   | ./todo.sh: line 8: nope: unbound variable
          2   | todo.sh: 8: arithmetic expression: division by zero
          2   | panic: runtime error~goroutine 1 [running]:
          255 | Illegal division by zero at calc.pl line 4.
          """)
  void aSignalOrAFailureThatNamesItsPlaceIsACrash(int code, String output) {
    assertThat(crash(code, output)).isPresent();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0   | Traceback (most recent call last):
          3   | bye
          127 | exit
          130 | ^C
          1   | Traceback (most recent call last):~  File "a.py", line 3, in f~EOFError~
          """)
  void anOrdinaryQuitIsNone(int code, String output) {
    assertThat(crash(code, output)).isEmpty();
  }

  private static Finding finding(Fault fault, String... lines) {
    return new Finding(fault, Stream.of(lines).map(Inputs::line).toList());
  }

  @Test
  void faultsAreToldApartByTheirPlaceOrElseByTheirCommand() {
    Fault line3 = crash(1, "File \"a.py\", line 3~KeyError").orElseThrow();
    Fault line4 = crash(1, "File \"a.py\", line 4~KeyError").orElseThrow();
    assertThat(finding(line3, "get 1").isSameFault(finding(line3, "del 1"))).isTrue();
    assertThat(finding(line3, "get 1").isSameFault(finding(line4, "get 1"))).isFalse();
    assertThat(finding(Fault.HANG, "nap -1").isSameFault(finding(Fault.HANG, "show", "nap -7")))
        .isTrue();
    assertThat(finding(Fault.HANG, "nap -1").isSameFault(finding(Fault.HANG, "spin"))).isFalse();
  }
}
