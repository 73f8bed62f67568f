package dev.ccontrol.replay.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.log.LogLevel;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunResult;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefaultPolicyTest {
  @TempDir Path root;
  private Path project;
  private Path outside;

  @BeforeEach
  void makeFolders() throws IOException {
    Prerequisites.program("bwrap");
    project = Files.createDirectory(root.resolve("project"));
    outside = Files.createDirectory(root.resolve("outside"));
    Files.writeString(outside.resolve("private.txt"), "not for the program");
  }

  private RunResult exec(Policy policy, String command, String... args) {
    try (Replay replay = Scripts.quiet().build()) {
      return replay.runExec(RunSpec.of(policy, command, args).withCwd(project));
    }
  }

  private static String screen(RunResult result) {
    return result.finalObservation().screen().text().strip();
  }

  @Test
  void aProgramOnThePathMayChangeItsWorkingFolderAndNothingElse() {
    RunResult result =
        exec(
            Policy.DEFAULT,
            "sh",
            "-c",
            "echo a > made; cat ../outside/private.txt; echo b > ../escaped");

    assertThat(project.resolve("made")).hasContent("a");
    assertThat(root.resolve("escaped")).doesNotExist();
    assertThat(screen(result)).doesNotContain("not for the program");
    assertThat(result.error().message())
        .contains("--allow-read", "--allow-write", "--enable-network");
  }

  @Test
  void theProgramHasAnEmptyHomeAndNoVariableOfOurs() {
    String script =
        "ls -A $HOME; touch $HOME/a $TMPDIR/b /dev/shm/c && env | cut -d= -f1 | grep -v -x -e PWD -e SHLVL -e _ | sort | xargs";

    assertThat(screen(exec(Policy.DEFAULT, "sh", "-c", script)))
        .isEqualTo("HOME LANG PATH TERM TMPDIR");
    assertThat(screen(exec(Policy.DEFAULT, "sh", "-c", script)))
        .isEqualTo("HOME LANG PATH TERM TMPDIR");
  }

  @Test
  void anArgumentThatNamesAHiddenFileIsRefusedWithTheFlag() {
    Path file = outside.resolve("private.txt");
    RunError denial = exec(Policy.DEFAULT, "cat", "../outside/private.txt").error();

    assertThat(denial.code()).isEqualTo(ErrorCode.E_POLICY_DENIED);
    assertThat(denial.message()).contains("--allow-read " + file);
    assertThat(
            screen(
                exec(Policy.DEFAULT.toBuilder().allowRead(file).build(), "cat", file.toString())))
        .isEqualTo("not for the program");
  }

  @Test
  void aProgramBringsItsInstallationButNotItsNeighbours() throws IOException {
    Path tool = Files.createDirectories(outside.resolve("bin")).resolve("tool");
    Files.writeString(Files.createDirectories(outside.resolve("lib")).resolve("part"), "a part\n");
    Files.writeString(
        tool, "#!/bin/sh\ncd ${0%/bin/*}; cat lib/part; cat private.txt 2>/dev/null; true\n");
    tool.toFile().setExecutable(true);
    Policy policy =
        Policy.DEFAULT.toBuilder().setEnv("PATH", tool.getParent() + ":/usr/bin:/bin").build();

    assertThat(screen(exec(policy, "tool"))).isEqualTo("a part");
  }

  private static void script(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, "#!/bin/sh\n" + text + " 2>/dev/null; echo ran\n")
        .toFile()
        .setExecutable(true);
  }

  @Test
  void aLinkAmongTheProgramsPartsInTheWorkingFolderGrantsNothing() throws IOException {
    script(project.resolve("bin/tool"), "cat lib/private.txt");
    Files.createSymbolicLink(project.resolve("lib"), outside);

    assertThat(screen(exec(Policy.DEFAULT, "bin/tool"))).isEqualTo("ran");
  }

  @Test
  void aLinkToPythonIsFollowedOnlyAsItWasWhenFirstLookedAt() throws IOException {
    for (String name : List.of("first", "second")) {
      Path lib = Files.createDirectories(outside.resolve(name + "/lib"));
      Files.writeString(lib.resolve("part"), name + "\n");
      script(outside.resolve(name + "/bin/python3.12"), "cat " + lib.resolve("part"));
    }
    Files.createSymbolicLink(outside.resolve("current"), Path.of("first"));
    Path link =
        Files.createSymbolicLink(
            project.resolve("tool"), outside.resolve("current/bin/python3.12"));
    RunSpec run = RunSpec.of(Policy.DEFAULT, "./tool").withCwd(project);
    assertThat(screen(exec(Policy.DEFAULT, "./tool"))).isEqualTo("first\nran");

    try (Replay replay = Scripts.quiet().build()) {
      assertThat(replay.explainPolicy(run)).isEmpty();
      Files.delete(link);
      Files.createSymbolicLink(link, outside.resolve("second/bin/python3.12"));

      assertThat(replay.runExec(run).error().message())
          .contains(link + " leads out of the sandbox")
          .doesNotContain("second\n");
    }
  }

  @ParameterizedTest
  @CsvSource({"project/data", "project/data/private.txt", "shortcut"})
  void aRunCannotRedirectAnAllowedPathForALaterOne(String allowed) throws IOException {
    Path data = Files.createDirectory(project.resolve("data"));
    Files.createSymbolicLink(root.resolve("shortcut"), data);
    Policy policy = Policy.DEFAULT.toBuilder().allowRead(root.resolve(allowed)).build();
    String script = "cat data/private.txt; rmdir data; ln -s ../outside data";
    exec(policy, "sh", "-c", script).orThrow();

    RunError denial = exec(policy, "sh", "-c", script).error();

    assertThat(denial.code()).isEqualTo(ErrorCode.E_POLICY_DENIED);
    assertThat(denial.message()).contains("symbolic link " + data, "if you mean " + outside);
    assertThat(
            screen(exec(policy.toBuilder().allowRead(outside).build(), "cat", "data/private.txt")))
        .isEqualTo("not for the program");
  }

  @Test
  void aProgramCannotPutALinkToAHiddenOneInItsPlace() throws IOException {
    script(outside.resolve("bin/other"), "true");
    script(project.resolve("tool"), "ln -sf ../outside/bin/other tool");
    exec(Policy.DEFAULT, "./tool").orThrow();
    Path tool = project.resolve("tool");
    Policy listing =
        Policy.builder()
            .allowExecutable(tool)
            .allowWrite(project)
            .acknowledge(Policy.Risk.WRITE)
            .build();

    assertThat(exec(Policy.DEFAULT, "./tool").error().message())
        .contains("if you mean " + outside.resolve("bin/other"));
    assertThat(exec(listing, tool.toString()).error().message())
        .contains("symbolic link", outside.resolve("bin/other").toString());
  }

  @Test
  void aScriptOfAVirtualEnvironmentBringsItsPython() throws IOException {
    script(outside.resolve("bin/python3"), "true");
    Path python = project.resolve("venv/bin/python");
    script(project.resolve("venv/bin/app"), "exec venv/bin/python");
    Files.createSymbolicLink(python, outside.resolve("bin/python3"));
    Files.createFile(project.resolve("venv/pyvenv.cfg"));

    assertThat(screen(exec(Policy.DEFAULT, "venv/bin/app"))).isEqualTo("ran");
  }

  @Test
  void aLinkToAProgramInTheProjectOrTheSystemIsFollowed() throws IOException {
    script(project.resolve("modules/tool/cli"), "true");
    Files.createSymbolicLink(project.resolve("tool"), Path.of("modules/tool/cli"));
    Files.createSymbolicLink(project.resolve("echo"), Path.of("/bin/echo"));

    assertThat(screen(exec(Policy.DEFAULT, "./tool"))).isEqualTo("ran");
    assertThat(screen(exec(Policy.DEFAULT, "./echo", "hi"))).isEqualTo("hi");
  }

  @Test
  void theRootFolderIsNoWorkingFolder() {
    project = Path.of("/");

    assertThat(exec(Policy.DEFAULT, "true").error().message())
        .contains("holds all of your files", "--cwd");
  }

  @Test
  void aTapeReplaysWithoutTheProgram() throws IOException {
    Path tool =
        Files.writeString(project.resolve("tool"), "#!/bin/sh\necho written > $1; echo done\n");
    tool.toFile().setExecutable(true);
    for (RecordMode mode : List.of(RecordMode.NEW, RecordMode.DISABLED)) {
      try (Replay replay = Scripts.quiet().tapes(project.resolve("tapes")).record(mode).build()) {
        assertThat(
                screen(
                    replay.runExec(RunSpec.of(Policy.DEFAULT, "./tool", "out").withCwd(project))))
            .isEqualTo("done");
      }
      assertThat(project.resolve("out")).hasContent("written");
      Files.delete(project.resolve("out"));
      Files.deleteIfExists(tool);
    }
  }

  @ParameterizedTest
  @CsvSource({"true, 0", "echo >new, 1", "echo >new; mv new old, 1"})
  void onlyTheProgramsOwnChangesAreReportedAsUnwatched(String script, int count)
      throws IOException {
    Files.writeString(project.resolve("old"), "old");
    var events = new CopyOnWriteArrayList<String>();
    try (Replay replay =
        Scripts.quiet()
            .tapes(project.resolve("tapes"))
            .record(RecordMode.NEW)
            .logLevel(LogLevel.INFO)
            .log(event -> events.add(event.toString()))
            .build()) {
      Path tool = Files.writeString(project.resolve("tool"), "#!/bin/sh\n" + script);
      tool.toFile().setExecutable(true);
      replay.runExec(RunSpec.of(Policy.DEFAULT, "./tool").withCwd(project)).orThrow();
    }
    assertThat(events).filteredOn(event -> event.contains("not watched")).hasSize(count);
  }
}
