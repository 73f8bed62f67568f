package dev.ccontrol.replay.internal.scope;

import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.internal.runtime.settings.Log;
import dev.ccontrol.replay.internal.runtime.settings.Settings;
import dev.ccontrol.replay.internal.runtime.settings.TimeSource;
import dev.ccontrol.replay.internal.storage.TapeRepository;
import dev.ccontrol.replay.mode.Preset;
import dev.ccontrol.replay.spi.Host;
import dev.ccontrol.replay.spi.UsageFiles;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.store.Summary;
import dev.ccontrol.replay.store.TapeHeader;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What is told, written down and demanded about a scope's tapes when it ends. Thread-safe. */
public final class ScopeReport {
  private final Settings settings;
  private final TapeRepository repository;
  private final Supplier<UsageFiles> usageFiles;
  private final Host host;
  private final Log log;
  private final TimeSource time;

  public ScopeReport(
      Settings settings,
      TapeRepository repository,
      Supplier<UsageFiles> usageFiles,
      Host host,
      Log log,
      TimeSource time) {
    this.settings = settings;
    this.repository = repository;
    this.usageFiles = usageFiles;
    this.host = host;
    this.log = log;
    this.time = time;
  }

  /**
   * Returns the tapes that a scope answers for. A command such as {@code play} has only its
   * program's.
   */
  List<TapeHeader> tapesOf(@Nullable String scope) {
    Preset preset = settings.modes().preset();
    boolean oneLaunch = scope == null && preset != Preset.DEFAULT && preset != Preset.TEST;
    var among = new ArrayList<TapeHeader>();
    for (TapeHeader header :
        oneLaunch ? repository.cache().launchedPrograms() : repository.store().list()) {
      if (Objects.equals(header.scope(), scope) || (scope == null && !oneLaunch)) {
        among.add(header);
      }
    }
    return among;
  }

  /**
   * Calling tapes unused would mislead if they may be other runs', or if this run broke off before
   * it got to them.
   */
  void logSummary(@Nullable String scope, Summary summary, boolean complete) {
    String text =
        (complete && (scope != null || !settings.sharesTapes())
                ? summary
                : new Summary(summary.written(), summary.used(), List.of(), summary.files()))
            .report();
    if (settings.summary() && !text.isEmpty()) {
      log.log(Level.INFO, "summary", null, text);
    }
  }

  /**
   * Points out partial tapes after a miss, since the missing recording may be one that a crash
   * left.
   */
  void mentionPartials() {
    if (log.enabled(Level.INFO) && !repository.partialTapes().list().isEmpty()) {
      log.log(
          Level.INFO,
          "partial",
          null,
          "partial tapes wait beside this store, and replay only once accepted; `ccontrol tapes list` shows them");
    }
  }

  /** Writes down the ids of the tapes that a prune must keep, if the settings ask for that. */
  void writeUsage(Supplier<Set<String>> needed) {
    Path folder = settings.usage();
    if (folder == null) {
      return;
    }
    Set<String> ids = needed.get();
    if (!ids.isEmpty()) {
      String here = host.workingFolder() + "/";
      String key = repository.key();
      usageFiles
          .get()
          .write(
              folder,
              new UsageFiles.Usage(
                  key.startsWith(here) ? key.substring(here.length()) : key,
                  time.clock().instant(),
                  ids));
    }
  }

  /** Throws a miss if the settings require all recorded calls, and some were not made. */
  void requireAllCalls(String scope, Supplier<Summary> account) {
    if (!settings.matching().requireAllCalls()) {
      return;
    }
    List<String> unused = account.get().unused();
    List<String> unplayed =
        repository.cache().tapesOfScope(scope).stream()
            .filter(
                stored ->
                    unused.contains(stored.id())
                        && Objects.equals(stored.tape().meta().tag(), settings.matching().tag()))
            .sorted(Comparator.comparingInt(stored -> stored.tape().meta().step()))
            .map(StoredTape::id)
            .toList();
    if (!unplayed.isEmpty()) {
      throw new TapeMissException(
          TapeMissException.Kind.INCOMPLETE,
          unplayed.get(0),
          "the scope "
              + scope
              + " ended without these recorded calls:\n  "
              + String.join("\n  ", unplayed)
              + "\nMake them, record the scope again, or leave out --require-all-calls.");
    }
  }
}
