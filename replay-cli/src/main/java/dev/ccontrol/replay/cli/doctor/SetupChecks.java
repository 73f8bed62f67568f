package dev.ccontrol.replay.cli.doctor;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.log.LogLevel;
import dev.ccontrol.replay.mode.Preset;
import dev.ccontrol.replay.spi.FileErrors;
import dev.ccontrol.replay.tools.TapeListing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Checks the user's own Java, settings, plugins and tapes. */
final class SetupChecks {
  private static final Pattern URL = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]+:");

  private final Supplier<ReplayBuilder> configured;

  SetupChecks(Supplier<ReplayBuilder> configured) {
    this.configured = configured;
  }

  static Finding java() {
    String found =
        "Java %s on %s %s (%s)"
            .formatted(
                System.getProperty("java.version"),
                System.getProperty("os.name"),
                System.getProperty("os.version"),
                System.getProperty("os.arch"));
    String encoding = System.getProperty("sun.jnu.encoding", "UTF-8");
    return encoding.equals("UTF-8")
        ? Finding.ok(found)
        : Finding.warning(
            found
                + " reads file names as "
                + encoding
                + ", so only ASCII ones work. Make the locale: localedef -i en_US -f UTF-8 C.UTF-8");
  }

  Finding plugins() {
    try (Replay replay = configured.get().logLevel(LogLevel.SILENT).build()) {
      return Finding.ok("loaded " + replay.plugins().size() + " plugins");
    }
  }

  /** Also reads the config file, which only a runtime that uses tapes does. */
  Finding tapes() {
    try (Replay replay =
        configured.get().preset(Preset.PLAY).logLevel(LogLevel.SILENT).summary(false).build()) {
      String location = replay.tapes().location();
      List<TapeListing> tapes =
          replay.tapes().list(List.of()).stream().filter(tape -> !tape.partial()).toList();
      String found =
          "read " + tapes.size() + (tapes.size() == 1 ? " tape in " : " tapes in ") + location;
      if (URL.matcher(location).lookingAt()) {
        found += "; writing to it was not tried";
      } else {
        try {
          tryWriting(Path.of(location));
          found += ", and can write there";
        } catch (IOException e) {
          return Finding.failed(
              found
                  + ", but cannot record there: "
                  + FileErrors.reason(e)
                  + ". Make it writable, or name another folder with --tapes");
        }
      }
      long damaged = tapes.stream().filter(tape -> tape.problem() != null).count();
      return damaged == 0
          ? Finding.ok(found)
          : Finding.warning(
              found + ", but " + damaged + " cannot be loaded. ccontrol tapes validate says why");
    }
  }

  /**
   * Writes a file in a folder, or where the first recording would make it, and removes the file.
   */
  private static void tryWriting(Path folder) throws IOException {
    Path existing = folder.toAbsolutePath();
    while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    Path file = Files.createTempFile(existing, ".ccontrol-doctor-", "");
    try {
      Files.writeString(file, "A full disk refuses this.\n");
    } finally {
      Files.delete(file);
    }
  }
}
