package dev.ccontrol.replay.pty.internal.sandbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ccontrol.replay.pty.internal.posix.CString;
import dev.ccontrol.replay.spi.SandboxRules;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.SortedMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns rules into {@code bwrap}'s options, as raw strings. */
final class BubblewrapOptions {
  /** What programs need in order to start; of /etc, only files that hold no secrets. */
  private static final String SYSTEM =
      """
      /usr /bin /sbin /lib /lib32 /lib64 /libx32 /etc/alternatives /etc/ld.so.cache
      /etc/passwd /etc/group /etc/nsswitch.conf /etc/localtime /etc/timezone /etc/locale.alias
      /etc/terminfo /etc/inputrc /etc/os-release /etc/ssl/openssl.cnf /etc/manpath.config /etc/man_db.conf /etc/groff
      /etc/pki/tls/openssl.cnf /etc/crypto-policies /etc/ld-musl-x86_64.path /etc/ld-musl-aarch64.path
      """;

  private static final String NETWORK =
      """
      /etc/hosts /etc/resolv.conf /etc/host.conf /etc/gai.conf /etc/services /etc/protocols
      /etc/ssl/certs /etc/pki/tls/certs /etc/pki/ca-trust /etc/pki/tls/cert.pem /etc/ssl/cert.pem
      /etc/ca-certificates/extracted
      """;

  /**
   * Holds the scratch folders. It is not /tmp, so that a file saved there fails rather than
   * vanishes.
   */
  static final Path SCRATCH = Path.of("/sandbox");

  private static final Path TMP = Path.of("/tmp");
  private static final Path ROOT = Path.of("/");
  private static final Path DEV = Path.of("/dev");

  /** What {@code --dev} provides. Binding the machine's own over these would only break them. */
  private static final Pattern OWN_DEVICES =
      Pattern.compile("/dev(/(null|zero|full|u?random|tty|ptmx|console|pts(/.*)?))?");

  private BubblewrapOptions() {}

  static GrantedPaths grants(SandboxRules rules) {
    String base = rules.network() ? SYSTEM + NETWORK : SYSTEM;
    return new GrantedPaths(
        rules,
        Stream.concat(
                Pattern.compile("\\s+").splitAsStream(base).map(Path::of), JavaSettings.below(ROOT))
            .toList());
  }

  static List<String> of(SandboxRules rules, Protection protection, String cwd) {
    GrantedPaths grants = grants(rules);
    Path folder = grants.resolve(path(cwd)).orElse(ROOT);

    var options =
        new ArrayList<>(List.of("--unshare-all", "--die-with-parent", "--cap-drop", "ALL"));
    if (rules.network()) {
      options.add("--share-net");
    }
    if (rules.scratch()) {
      add(options, "--tmpfs", SCRATCH);
      ScratchFolder.folders(SCRATCH).values().forEach(each -> add(options, "--dir", each));
    }
    if (rules.disposable()) {
      add(options, "--dir", DisposableFolder.PATH);
      add(options, "--tmpfs", TMP);
    }
    SortedMap<Path, Boolean> paths = grants.paths();
    paths.forEach(
        (path, writable) -> {
          if (!path.startsWith(DEV)) {
            add(options, writable ? "--bind" : "--ro-bind", path, path);
          }
        });
    options.addAll(List.of("--proc", "/proc", "--dev", "/dev"));
    if (rules.scratch()) {
      options.addAll(List.of("--tmpfs", "/dev/shm"));
    }
    paths.forEach(
        (path, writable) -> {
          if (path.startsWith(DEV) && !OWN_DEVICES.matcher(path.toString()).matches()) {
            add(options, writable ? "--dev-bind" : "--ro-bind", path, path);
          }
        });
    // A mount point can be neither renamed nor removed, so each folder on the way becomes one.
    protection.pinned().forEach(path -> add(options, "--bind", path, path));
    protection.readOnly().forEach(path -> add(options, "--ro-bind", path, path));
    grants
        .links()
        .forEach(
            (link, target) -> {
              if (!OWN_DEVICES.matcher(link.toString()).matches()) {
                add(options, "--symlink", link.resolveSibling(target), link);
              }
            });
    if (!grants.covers(folder)) {
      add(options, "--dir", folder); // an empty working folder
    }
    add(options, "--chdir", rules.disposable() ? DisposableFolder.PATH : folder);
    options.addAll(List.of("--remount-ro", "/proc", "--remount-ro", "/dev"));
    if (!paths.getOrDefault(ROOT, false)) {
      add(options, "--remount-ro", ROOT);
    }
    return options;
  }

  /** Returns where a disposable run has file systems of its own. */
  static List<Path> ownFileSystems(SandboxRules rules) {
    return grants(rules).covers(TMP) ? List.of(SCRATCH) : List.of(SCRATCH, TMP);
  }

  private static void add(List<String> options, String option, Path... paths) {
    options.add(option);
    for (Path path : paths) {
      options.add(CString.raw(path));
    }
  }

  /** Goes by way of a URI, which can name any bytes in any locale. */
  static Path path(String raw) {
    String escaped = HexFormat.of().withPrefix("%").formatHex(raw.getBytes(ISO_8859_1));
    return Path.of(URI.create("file://" + escaped.replace("%2f", "/")));
  }
}
