package dev.ccontrol.replay.shim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.store.Summary;
import dev.ccontrol.replay.testing.Prerequisites;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A project whose tests run as under {@code ccontrol with}. Its program {@code next-id} prints 1,
 * 2, 3 and so on over all runs, so that every answer shows which call recorded it.
 */
final class SuiteFixture {
  /** What a run did. {@code log} holds ccontrol's own messages. */
  record Run(int exit, String output, String log, List<ReplayException> failures, Summary summary) {
    Run green() {
      assertThat(failures).as(output).isEmpty();
      assertThat(exit).as(output + log).isZero();
      return this;
    }
  }

  private final Path root;
  private final Path project;
  private final Map<String, String> environment = new HashMap<>();
  private List<String> scopeVariables = List.of();
  private @Nullable String recordOnly;

  SuiteFixture(Path temporary) throws IOException {
    root = temporary.toRealPath();
    project = Files.createDirectory(root.resolve("project"));
    environment.put("PATH", Files.createDirectory(root.resolve("real")) + ":/usr/bin:/bin");
    environment.put("HOME", Files.createDirectory(root.resolve("home")).toString());
    environment.put("TMPDIR", Files.createDirectory(root.resolve("tmp")).toString());
    environment.put("PYTHONDONTWRITEBYTECODE", "1");
    install();
  }

  void install() throws IOException {
    Path program =
        Files.writeString(
            root.resolve("real/next-id"),
            "#!/bin/sh\necho >>\"$HOME/ids\"; wc -l <\"$HOME/ids\"\n");
    assertThat(program.toFile().setExecutable(true)).isTrue();
  }

  void uninstall() throws IOException {
    Files.delete(root.resolve("real/next-id"));
  }

  SuiteFixture variable(String name, String value) {
    environment.put(name, value);
    return this;
  }

  SuiteFixture scopeFrom(String variable) {
    scopeVariables = List.of(variable);
    return this;
  }

  SuiteFixture recordOnly(@Nullable String scope) {
    recordOnly = scope;
    return this;
  }

  Path path(String name) {
    return project.resolve(name);
  }

  void write(String name, String text) throws IOException {
    Files.createDirectories(path(name).getParent());
    Files.writeString(path(name), text);
  }

  void edit(String name, String old, String replacement) throws IOException {
    String text = Files.readString(path(name));
    assertThat(text).contains(old);
    write(name, text.replace(old, replacement));
  }

  ReplayBuilder builder() throws IOException {
    return Replay.builder()
        .tapes(path("tapes"))
        .environment(environment)
        .config(Files.writeString(root.resolve("config.json"), "{}"));
  }

  Run run(RecordMode mode, String... command) throws Exception {
    return run(builder().record(mode), command);
  }

  Run run(ReplayBuilder builder, String... command) throws Exception {
    var log = new ConcurrentLinkedQueue<String>();
    var suite =
        new SuiteOptions(
            project, "", scopeVariables, recordOnly, List.of("ccontrol", "with"), List.of(command));
    Path output = root.resolve("output");
    var start = new ProcessBuilder(command).directory(project.toFile());
    start.command().set(0, Prerequisites.program(command[0]).toString());
    start
        .redirectInput(new File("/dev/null"))
        .redirectErrorStream(true)
        .redirectOutput(output.toFile());
    start.environment().clear();
    start.environment().putAll(environment);
    int exit;
    Replay replay = builder.scope("run").log(event -> log.add(event.message() + "\n")).build();
    try (replay;
        Shims shims =
            Shims.start(
                replay,
                ShimOptions.of(List.of("next-id", "git"))
                    .withEnvironment(environment)
                    .withSuite(suite))) {
      Process process = shims.spawn(start);
      try {
        assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("ended").isTrue();
      } finally {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
      }
      exit = process.exitValue();
      if (exit != 0) {
        replay.markFailed();
      }
    }
    return new Run(
        exit, Files.readString(output), String.join("", log), replay.failures(), replay.summary());
  }

  /** Returns the text of all the tapes in each scope's folder. */
  Map<String, String> tapes() throws IOException {
    var byFolder = new TreeMap<String, String>();
    if (Files.exists(path("tapes"))) {
      try (Stream<Path> files = Files.walk(path("tapes"))) {
        for (Path file :
            files.filter(each -> each.toString().endsWith(".json5")).sorted().toList()) {
          byFolder.merge(
              path("tapes").relativize(file.getParent().getParent()).toString(),
              Files.readString(file),
              String::concat);
        }
      }
    }
    return byFolder;
  }

  /** Returns the folders that are new, gone or other than they were. */
  Set<String> changedSince(Map<String, String> before) throws IOException {
    Map<String, String> now = tapes();
    var changed = new TreeSet<>(before.keySet());
    changed.addAll(now.keySet());
    changed.removeIf(folder -> Objects.equals(before.get(folder), now.get(folder)));
    return changed;
  }

  /** Removes what a prune takes for unused after a run with {@code usage(path("usage"))}. */
  void prune() throws IOException {
    try (Replay replay = builder().summary(false).build()) {
      replay.tapes().prune(List.of(), List.of(path("usage")), true);
    }
  }
}
