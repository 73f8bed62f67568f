package dev.ccontrol.replay.internal.scenario.policy;

import dev.ccontrol.replay.internal.runtime.settings.Settings;
import dev.ccontrol.replay.spi.Host;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The files that one {@code Replay} obeys, now or in a later run, and that a sandboxed program
 * therefore must not change. Thread-safe.
 */
public final class TrustedPaths {
  private static final Pattern SQLITE = Pattern.compile("jdbc:sqlite:(?:file:)?([^:?][^?]*).*");
  private static final Pattern URL = Pattern.compile("[^/:]+:.*");

  private final Settings settings;
  private final Host host;
  private final Set<Path> loaded = ConcurrentHashMap.newKeySet();

  public TrustedPaths(Settings settings, Host host) {
    this.settings = settings;
    this.host = host;
  }

  /** Adds a scenario or policy file, or a place where one was looked for. */
  public void add(Path file) {
    loaded.add(file);
  }

  /** Returns the tapes folder, if this run uses no tapes. */
  Optional<Path> unusedTapes() {
    return settings.usesTapes() ? Optional.empty() : tapesFolder();
  }

  private Optional<Path> tapesFolder() {
    return Optional.of(settings.location())
        .filter(location -> !URL.matcher(location).matches())
        .map(host.workingFolder()::resolve);
  }

  /** Returns them as absolute paths, which need not exist. */
  List<Path> all() {
    var paths = new ArrayList<>(loaded);
    paths.addAll(settings.sourceFiles());
    paths.addAll(host.ownFiles(host.environment()));
    paths.addAll(host.ownFiles(settings.environment()));
    Optional.ofNullable(settings.usage()).ifPresent(paths::add);
    databaseFolder().ifPresent(paths::add);
    tapesFolder().ifPresent(paths::add);
    return paths.stream().map(host.workingFolder()::resolve).distinct().toList();
  }

  /** SQLite also obeys the journal files beside a database, so its whole folder is trusted. */
  Optional<Path> databaseFolder() {
    Matcher url = SQLITE.matcher(settings.location());
    return url.matches()
        ? Optional.ofNullable(host.workingFolder().resolve(url.group(1)).getParent())
        : Optional.empty();
  }
}
