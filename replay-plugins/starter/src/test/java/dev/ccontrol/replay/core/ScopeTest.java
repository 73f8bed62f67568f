package dev.ccontrol.replay.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.mode.RecordMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScopeTest {
  @TempDir Path temporary;
  private TapeFolder tapes;

  @BeforeEach
  void useAnEmptyFolder() {
    tapes = new TapeFolder(temporary);
  }

  private String sh(Replay replay, String command) {
    try (Tap tap =
        new Tap(replay::open, Launch.of("sh", "-c", command).withPipes().withCwd(temporary))) {
      tap.awaitExit();
      return tap.out().strip();
    }
  }

  private List<String> run(ReplayBuilder builder, String... commands) {
    try (Replay replay = builder.scope("release/v1").build()) {
      return Arrays.stream(commands).map(command -> sh(replay, command)).toList();
    }
  }

  private static final String[] BEFORE_AND_AFTER = {"echo 1 >f", "cat f", "echo 2 >f", "cat f"};

  @Test
  void identicalCallsReplayInRecordedOrderAndOneTooManyIsAMiss() throws IOException {
    run(tapes.builder(), BEFORE_AND_AFTER);
    assertThat(tapes.files())
        .hasSize(4)
        .allMatch(file -> file.startsWith(tapes.root.resolve("release/v1/sh")));
    assertThat(run(tapes.offline(), BEFORE_AND_AFTER)).containsExactly("", "1", "", "2");
    assertThatThrownBy(() -> run(tapes.offline(), "cat f", "cat f", "cat f"))
        .hasMessageContaining("one call too many")
        .hasMessageContaining("2 times");
  }

  @Test
  void runsOfOneScopeWithDifferentTagsNeitherReplaceNorAnswerEachOther() throws IOException {
    run(tapes.builder().tag("old"), "echo 8 >f", "cat f", "echo 9 >f", "cat f");
    run(tapes.builder().record(RecordMode.OVERWRITE), BEFORE_AND_AFTER);

    assertThat(tapes.files()).hasSize(8);
    assertThat(run(tapes.offline(), "cat f", "cat f")).containsExactly("1", "2");
    assertThat(run(tapes.offline().tag("old"), "cat f", "cat f")).containsExactly("8", "9");
    assertThatThrownBy(() -> run(tapes.offline(), "cat f", "cat f", "cat f"))
        .hasMessageContaining("one call too many");
  }

  @Test
  void tapesNeverCrossScopes() {
    run(tapes.builder(), "echo in");
    assertThatThrownBy(() -> sh(tapes.offline().build(), "echo in"))
        .hasMessageContaining("--scope release/v1");
    assertThatThrownBy(() -> sh(tapes.offline().scope("other").build(), "echo in"))
        .isInstanceOf(TapeMissException.class);
  }

  @Test
  void aMissAfterAReplayedCallFailsAndOverwriteReplacesTheWholeScope() throws IOException {
    run(tapes.builder(), BEFORE_AND_AFTER);
    assertThatThrownBy(() -> run(tapes.builder(), "echo 1 >f", "wc -l <f"))
        .hasMessageContaining("--record overwrite");
    String kept =
        Files.readString(
            tapes.files().stream()
                .filter(file -> file.toString().contains("echo-1"))
                .findFirst()
                .orElseThrow());

    run(tapes.builder().record(RecordMode.OVERWRITE), "echo 1 >f", "wc -l <f");
    assertThat(tapes.files())
        .hasSize(2)
        .anySatisfy(file -> assertThat(file).content().isEqualTo(kept));
    assertThat(run(tapes.offline(), "echo 1 >f", "wc -l <f")).containsExactly("", "1");
  }

  @Test
  void aDiscardedRunLeavesOldTapesUntouched() throws IOException {
    run(tapes.builder(), "echo old");
    String before = tapes.onlyText();
    try (Replay replay = tapes.builder().record(RecordMode.OVERWRITE).scope("release/v1").build()) {
      sh(replay, "echo new");
      replay.discard();
    }
    assertThat(tapes.onlyText()).isEqualTo(before);
  }

  @Test
  void aSecretLearnedInALaterCallIsMaskedInAnEarlierOne() throws IOException {
    String value = "Zq" + "81xkPw4" + "Lm3";
    Files.writeString(temporary.resolve("f"), value);
    run(tapes.builder(), "cat f", "echo password=$(cat f)");
    assertThat(tapes.files())
        .hasSize(2)
        .allSatisfy(file -> assertThat(file).content().doesNotContain(value));
  }

  @Test
  void overlappingIdenticalLaunchesAreToldApartByTheirInput() {
    Launch upper = Launch.of("tr", "a-z", "A-Z").withPipes();
    BiConsumer<ReplayBuilder, List<String>> inParallel =
        (builder, words) -> {
          try (Replay replay = builder.scope("s").build()) {
            List<Tap> taps = words.stream().map(word -> new Tap(replay::open, upper)).toList();
            for (int i = 0; i < words.size(); i++) {
              taps.get(i).send(words.get(i) + "\n").eof().awaitExit();
              assertThat(taps.get(i).out()).isEqualTo(words.get(i).toUpperCase(Locale.ROOT) + "\n");
            }
          }
        };
    inParallel.accept(tapes.builder(), List.of("a", "b", "a"));
    inParallel.accept(tapes.offline(), List.of("b", "a", "a"));
    assertThatThrownBy(() -> inParallel.accept(tapes.offline(), List.of("b", "b", "a")))
        .isInstanceOf(TapeMissException.class);
  }
}
