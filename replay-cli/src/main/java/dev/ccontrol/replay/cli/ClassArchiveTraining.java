package dev.ccontrol.replay.cli;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.cli.command.Dispatcher;
import dev.ccontrol.replay.cli.command.Streams;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.log.LogLevel;
import dev.ccontrol.replay.session.Session;
import dev.ccontrol.replay.spi.engine.Preloader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Runs typical commands in the current folder, so that the launcher can learn which classes to put
 * in its class-data archive.
 */
public final class ClassArchiveTraining {
  private static final String SCRIPT = "printf '> '; read line; echo \"$line $PWD\"; cat";

  private static final String SHIMMED_CALLS =
      """
      cat </dev/null; cat input; cat <input; echo one | CCONTROL_SCOPE=test cat
      commands=${PATH%%/bin:*}/commands
      "$commands" stub --stdout two cat '*'; cat -n; "$commands" calls
      folder=$(mktemp -d) && cd "$folder" || exit
      export CCONTROL_SCOPE=files
      head -c 8192 /dev/zero >binary; echo "$folder" >text
      cp binary copy; cp text copy; cat text
      cd / && rm -r "$folder"
      """;

  private static final String SCENARIO =
      """
      run: {command: /bin/echo, args: [one], policy: {path: policy.json}}
      steps:
        - action: {type: wait, payload: {condition: {type: screen_matches, payload: {pattern: on.}}}}
          assert: [{type: screen_contains, payload: {text: one}}]
      """;

  private ClassArchiveTraining() {}

  /** Takes no arguments. */
  public static void main(String[] args) throws IOException {
    Preloader.start();
    Files.createDirectories(Path.of("plugins"));
    for (String kind : List.of("--pipes", "--pty")) {
      Main.run("rec", kind, "echo", "one");
      Main.run("rec", kind, "--record", "overwrite", "echo", "one");
      Main.run("play", kind, "--plugins", "plugins", "echo", "one");
      Main.run("play", kind, "echo", "two");
    }
    Launch launch = Launch.of("sh", "-c", SCRIPT);
    for (Launch each : List.of(launch, launch, launch.withPipes(), launch.withPipes())) {
      converse(each);
    }
    feed();
    feed();
    for (String command : List.of("rec", "play")) {
      Files.writeString(Path.of("edited"), "one");
      // This folder is the home folder, so only the paths that the call names are watched.
      Main.run(
          command, "--pipes", "sh", "-c", "mkdir -p $1; cp $0 $1; rm $2", "input", "out", "edited");
      Files.deleteIfExists(Path.of("out/input"));
    }
    runScenarios();
    for (int run = 0; run < 2; run++) { // The first records, and the second replays.
      Main.run(
          "with", "--shim", "cat", "--shim", "cp", "--calls", "calls", "sh", "-c", SHIMMED_CALLS);
    }
    Main.run("tapes", "list", "--json");
    Main.run("tapes", "validate");
    Main.run("tapes", "verify", "--yes", "echo");
    Main.run("play", "--help");
    Main.run("--help");
    System.exit(0);
  }

  /** Loads the classes that pass a stdin on. The first call records, and the second replays. */
  private static void feed() throws IOException {
    Path input = Files.writeString(Path.of("input"), "one\n");
    try (Replay replay = Replay.builder().tapes().logLevel(LogLevel.SILENT).build()) {
      replay.start(new ProcessBuilder("cat").redirectInput(input.toFile())).onExit().join();
    }
  }

  private static void runScenarios() throws IOException {
    try (OutputStream policy = Files.newOutputStream(Path.of("policy.json"))) {
      new Dispatcher(new RootCommand(), new Streams(policy, System.err))
          .run(List.of("policy", "init", "/bin/echo"));
    }
    Files.writeString(Path.of("scenario.yaml"), SCENARIO);
    Main.run("run", "--json", "scenario.yaml");
    Main.run("exec", "--json", "--policy", "policy.json", "/bin/echo");
    Main.run("driver", "--policy", "policy.json", "/bin/echo");
  }

  /** Loads the classes that handle input. The first call records, and the second replays. */
  private static void converse(Launch launch) {
    try (Replay replay = Replay.builder().tapes().logLevel(LogLevel.SILENT).build();
        Session session = replay.spawn(launch)) {
      session.expect("> ");
      session.sendLine("hello");
      session.sendEof();
      session.awaitExit();
    }
  }
}
