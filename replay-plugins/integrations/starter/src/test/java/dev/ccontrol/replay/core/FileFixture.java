package dev.ccontrol.replay.core;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.session.Session;
import dev.ccontrol.replay.store.TapeCodec;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.text.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs shell scripts as recorded programs, each time in a working folder that the test can renew.
 */
final class FileFixture {
  final Path root;
  final TapeFolder tapes;
  Path work;
  private int folders;

  FileFixture(Path temporary) throws IOException {
    root = temporary.toRealPath();
    tapes = new TapeFolder(root);
    work = Files.createDirectories(root.resolve("run0/work"));
  }

  /** Puts an empty working folder in the place of the one so far. */
  void startClean() throws IOException {
    Files.move(work, root.resolve("old" + ++folders));
    Files.createDirectory(work);
  }

  Path write(String name, String text) throws IOException {
    Files.createDirectories(work.resolve(name).getParent());
    return Files.writeString(work.resolve(name), text);
  }

  Launch sh(String script, String... args) {
    var all = new ArrayList<>(List.of("-c", script, "sh"));
    all.addAll(List.of(args));
    return Launch.of("sh", all)
        .withPipes()
        .withCwd(work)
        .withBaseEnv(Map.of("PATH", "/usr/bin:/bin"));
  }

  static String run(Replay replay, Launch launch) {
    try (Session session = replay.spawn(launch)) {
      session.sendEof();
      return session.expectEof().text();
    }
  }

  static String run(ReplayBuilder builder, Launch... launches) {
    try (Replay replay = builder.build()) {
      return Stream.of(launches).map(launch -> run(replay, launch)).collect(Collectors.joining());
    }
  }

  String record(Launch... launches) {
    return run(tapes.builder().record(RecordMode.OVERWRITE), launches);
  }

  String replay(Launch... launches) {
    return run(tapes.offline(), launches);
  }

  /** Returns the paths whose changes are on the tapes. */
  List<String> kept() throws IOException {
    TapeCodec codec = ServiceLoader.load(TapeCodec.class).findFirst().orElseThrow();
    var paths = new ArrayList<String>();
    for (Path file : tapes.files()) {
      for (Exchange exchange :
          codec.decode("tape", Bytes.of(Files.readAllBytes(file))).exchanges()) {
        exchange.files().forEach(change -> paths.add(change.path()));
      }
    }
    return paths;
  }

  /** Returns each path in the working folder with its permissions and content. */
  Map<String, String> tree() throws IOException {
    var tree = new TreeMap<String, String>();
    try (Stream<Path> paths = Files.walk(work)) {
      for (Path path : paths.skip(1).toList()) {
        tree.put(
            work.relativize(path).toString(),
            Files.isSymbolicLink(path)
                ? "-> " + Files.readSymbolicLink(path)
                : PosixFilePermissions.toString(Files.getPosixFilePermissions(path, NOFOLLOW_LINKS))
                    + (Files.isDirectory(path)
                        ? "/"
                        : " " + Bytes.of(Files.readAllBytes(path)).latin1()));
      }
    }
    return tree;
  }
}
