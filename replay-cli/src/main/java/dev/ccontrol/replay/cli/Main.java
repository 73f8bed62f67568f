package dev.ccontrol.replay.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ccontrol.replay.cli.command.Dispatcher;
import dev.ccontrol.replay.cli.command.Streams;
import dev.ccontrol.replay.spi.engine.Preloader;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.text.OsText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Starts the command line. */
public final class Main {
  private Main() {}

  /** Runs one command and exits with its status. */
  public static void main(String[] args) {
    if (args.length > 1) {
      Preloader.start();
    }
    System.exit(run(exact(args)));
  }

  /** Java has replaced the bytes that are not UTF-8. Linux still shows them in {@code /proc}. */
  private static String[] exact(String[] args) {
    if (String.join("", args).indexOf(0xfffd) < 0) {
      return args;
    }
    try {
      // Each word ends in a NUL, so the last piece is empty.
      String[] words = Files.readString(Path.of("/proc/self/cmdline"), ISO_8859_1).split("\0", -1);
      return words.length <= args.length
          ? args
          : Arrays.stream(words, words.length - 1 - args.length, words.length - 1)
              .map(word -> OsText.decode(Bytes.ofLatin1(word)))
              .toArray(String[]::new);
    } catch (IOException notLinux) {
      return args;
    }
  }

  static int run(String... args) {
    return new Dispatcher(new RootCommand(), Streams.ofProcess()).run(List.of(args));
  }
}
