package dev.ccontrol.replay.fs.internal.disk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNullElse;

import dev.ccontrol.replay.spi.Disk.OpenFile;
import dev.ccontrol.replay.spi.FileErrors;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Finds the processes that have files open: in {@code /proc} on Linux, and with lsof(8) on macOS.
 */
final class OpenFiles {
  static final Path PROC = Path.of("/proc");

  private OpenFiles() {}

  static List<OpenFile> fromProc(Predicate<Path> wanted) {
    var found = new ArrayList<OpenFile>();
    for (String pid : numbersIn(PROC)) {
      Path descriptors = PROC.resolve(pid + "/fd");
      for (String number : numbersIn(descriptors)) {
        Path descriptor = descriptors.resolve(number);
        try {
          Path file = Files.readSymbolicLink(descriptor);
          if (file.isAbsolute() && wanted.test(file)) {
            // The link's own permissions show how the descriptor was opened.
            boolean writing =
                Files.getPosixFilePermissions(descriptor, NOFOLLOW_LINKS)
                    .contains(PosixFilePermission.OWNER_WRITE);
            found.add(
                new OpenFile(
                    file, Integer.parseInt(number), writing, lineage(Long.parseLong(pid))));
          }
        } catch (IOException ignored) {
          // It has been closed meanwhile.
        }
      }
    }
    return found;
  }

  /** {@code File.list} makes fewer system calls than a directory stream, and throws nothing. */
  private static List<String> numbersIn(Path folder) {
    var numbers = new ArrayList<String>();
    for (String name : requireNonNullElse(folder.toFile().list(), new String[0])) {
      if (Character.isDigit(name.charAt(0))) {
        numbers.add(name);
      }
    }
    return numbers;
  }

  /**
   * Each line of lsof's answer is one field, named by its first letter: process, descriptor, access
   * or name.
   */
  static List<OpenFile> fromLsof(Predicate<Path> wanted) {
    var found = new ArrayList<OpenFile>();
    var command =
        new ProcessBuilder(
            "/usr/bin/env", "PATH=/usr/sbin:/usr/bin", "lsof", "-bnPw", "-d", "0-65535", "-Fpfan");
    try (BufferedReader lines =
        command.redirectError(Redirect.DISCARD).start().inputReader(UTF_8)) {
      var fields = new HashMap<Character, String>();
      for (String line : lines.lines().filter(each -> !each.isEmpty()).toList()) {
        fields.put(line.charAt(0), line.substring(1));
        if (line.startsWith("n/") && wanted.test(Path.of(line.substring(1)))) {
          found.add(
              new OpenFile(
                  Path.of(line.substring(1)),
                  Integer.parseInt(fields.getOrDefault('f', "")),
                  fields.getOrDefault('a', "").matches("[wu]"),
                  lineage(Long.parseLong(fields.getOrDefault('p', "")))));
        }
      }
      return found;
    } catch (IOException e) {
      throw FileErrors.cannot("ask lsof which files are open", e);
    }
  }

  private static List<Long> lineage(long pid) {
    var lineage = new ArrayList<Long>();
    for (Optional<ProcessHandle> process = ProcessHandle.of(pid);
        process.isPresent();
        process = process.get().parent()) {
      lineage.add(process.get().pid());
    }
    return lineage;
  }
}
