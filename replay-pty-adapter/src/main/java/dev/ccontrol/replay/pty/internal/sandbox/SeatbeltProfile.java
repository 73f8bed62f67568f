package dev.ccontrol.replay.pty.internal.sandbox;

import dev.ccontrol.replay.pty.internal.posix.CString;
import dev.ccontrol.replay.spi.SandboxRules;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Turns rules into a Seatbelt profile that denies whatever it does not name. */
final class SeatbeltProfile {
  private static final String BASE =
      """
      (version 1)
      (deny default)
      (import "system.sb")
      (allow process-fork)
      (allow signal (target same-sandbox))
      (allow process-info* (target same-sandbox))
      (allow sysctl-read)
      (allow file-read* (literal "/") (subpath "/private/var/select"))
      (allow file-read* file-write-data (literal "/dev/null") (literal "/dev/tty") (subpath "/dev/fd"))
      (allow file-ioctl (literal "/dev/tty") (regex #"^/dev/ttys[0-9]+$"))
      """;

  private static final String NETWORK =
      """
      (system-network)
      (allow network-outbound (remote ip) (literal "/private/var/run/mDNSResponder"))
      (allow network-bind network-inbound (local ip))
      (allow file-read* (literal "/private/etc/hosts") (subpath "/private/etc/ssl"))
      """;

  /**
   * The folders that every program may read. /usr/bin/git and python3 only start Apple's command
   * line tools, and on Apple silicon Homebrew's programs load their libraries from /opt. Homebrew's
   * etc and var are left out, since they hold keys and databases.
   */
  static final List<Path> SYSTEM =
      Stream.concat(
              Stream.of(
                  "/usr",
                  "/bin",
                  "/sbin",
                  "/System/Library",
                  "/Library/Developer/CommandLineTools"),
              Stream.of("bin", "sbin", "lib", "opt", "share", "Cellar")
                  .map(part -> "/opt/homebrew/" + part))
          .map(Path::of)
          .toList();

  private SeatbeltProfile() {}

  /** Returns the lines that add a folder of the program's own to a profile. */
  static String scratch(Path folder) {
    return "(allow file-read-metadata"
        + filter("path-ancestors", folder)
        + "(allow file-read* file-write*"
        + filter("subpath", folder);
  }

  static String of(SandboxRules rules) {
    var grants = new GrantedPaths(rules, List.of());
    var profile = new StringBuilder(BASE);
    var onTheWay = new TreeSet<>(grants.links().keySet());
    grants.links().keySet().forEach(link -> addParents(link, onTheWay));
    var paths = new TreeMap<>(grants.paths());
    SYSTEM.forEach(folder -> paths.putIfAbsent(folder, false));
    paths.forEach(
        (path, writable) -> {
          profile
              .append("(allow file-read* file-map-executable process-exec")
              .append(writable ? " file-write*" : "")
              .append(
                  filter(
                      SYSTEM.contains(path) || Files.isDirectory(path) ? "subpath" : "literal",
                      path));
          addParents(path, onTheWay);
        });
    onTheWay.forEach(
        path -> profile.append("(allow file-read-metadata").append(filter("literal", path)));
    // The last rule that matches decides, so these come after the grants.
    var protection = new Protection(rules);
    protection
        .pinned()
        .forEach(
            path ->
                profile
                    .append("(deny file-write-create file-write-unlink")
                    .append(filter("literal", path)));
    protection
        .readOnly()
        .forEach(path -> profile.append("(deny file-write*").append(filter("subpath", path)));
    return rules.network() ? profile + NETWORK : profile.toString();
  }

  private static void addParents(Path path, Set<Path> parents) {
    for (Path parent = path.getParent(); parent != null; parent = parent.getParent()) {
      parents.add(parent);
    }
  }

  private static String filter(String kind, Path path) {
    String text =
        CString.text(CString.raw(path))
            .replace("\\", "\\\\")
            .replace("\"", "\\\"")
            .replace("\n", "\\n");
    return " (" + kind + " \"" + text + "\"))\n";
  }
}
