package dev.ccontrol.replay.internal.runtime;

import com.google.inject.Inject;
import com.google.inject.Provider;
import com.google.inject.Singleton;
import dev.ccontrol.replay.console.Console;
import dev.ccontrol.replay.internal.files.FileTracker;
import dev.ccontrol.replay.internal.files.FolderIndex;
import dev.ccontrol.replay.internal.launch.CallFactory;
import dev.ccontrol.replay.internal.runtime.plugin.Plugins;
import dev.ccontrol.replay.internal.runtime.settings.BuilderOptions;
import dev.ccontrol.replay.internal.runtime.settings.Log;
import dev.ccontrol.replay.internal.runtime.settings.Settings;
import dev.ccontrol.replay.internal.runtime.settings.TimeSource;
import dev.ccontrol.replay.internal.scenario.policy.FixedGrants;
import dev.ccontrol.replay.internal.scenario.policy.TrustedPaths;
import dev.ccontrol.replay.internal.scope.Launcher;
import dev.ccontrol.replay.internal.scope.Scope;
import dev.ccontrol.replay.internal.scope.ScopeNames;
import dev.ccontrol.replay.internal.scope.ScopeReport;
import dev.ccontrol.replay.internal.scope.ScopeTapes;
import dev.ccontrol.replay.internal.storage.StoreOpener;
import dev.ccontrol.replay.internal.storage.TapeCache;
import dev.ccontrol.replay.internal.storage.TapeRepository;
import dev.ccontrol.replay.spi.Disk;
import dev.ccontrol.replay.spi.FolderEvents;
import dev.ccontrol.replay.spi.Host;
import dev.ccontrol.replay.spi.PartialTapes;
import dev.ccontrol.replay.spi.Redirections;
import dev.ccontrol.replay.spi.UsageFiles;
import dev.ccontrol.replay.store.TapeCodec;
import dev.ccontrol.replay.store.TapeStore;
import dev.ccontrol.replay.transport.TransportFactory;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Puts a runtime together from the adapters, which Guice supplies, and one builder's options. */
@Singleton
final class RuntimeFactory {
  private final Host host;
  private final TapeCodec codec;
  private final Disk disk;
  private final Provider<FolderEvents> folderEvents;
  private final Provider<TransportFactory> transports;
  private final Provider<Console> console;
  private final Provider<Redirections> redirections;
  private final Provider<PartialTapes> partials;
  private final Provider<UsageFiles> usageFiles;
  private @Nullable FolderIndex folderIndex;

  /** What not every run needs comes as a provider, so that it is not made for the others. */
  @Inject
  RuntimeFactory(
      Host host,
      TapeCodec codec,
      Disk disk,
      Provider<FolderEvents> folderEvents,
      Provider<TransportFactory> transports,
      Provider<Console> console,
      Provider<Redirections> redirections,
      Provider<PartialTapes> partials,
      Provider<UsageFiles> usageFiles) {
    this.host = host;
    this.codec = codec;
    this.disk = disk;
    this.folderEvents = folderEvents;
    this.transports = transports;
    this.console = console;
    this.redirections = redirections;
    this.partials = partials;
    this.usageFiles = usageFiles;
  }

  /** One index serves every runtime, since the system limits how many folders a user may watch. */
  private synchronized FolderIndex folderIndex() {
    if (folderIndex == null) {
      folderIndex = new FolderIndex(disk, folderEvents.get());
    }
    return folderIndex;
  }

  List<Path> jarsIn(Path folder) {
    return host.jarsIn(folder);
  }

  ReplayRuntime create(
      BuilderOptions options, Plugins plugins, Supplier<OnDemandFactory> onDemand) {
    Settings settings = Settings.resolve(options, plugins, host);
    var log = new Log(options.logLevel, options.logSink);
    var time =
        new TimeSource(options.clock != null ? options.clock : Clock.systemUTC(), System::nanoTime);
    for (String warning : settings.warnings()) {
      log.log(Level.WARNING, "settings", null, warning);
    }
    var calls = new CallFactory(settings, host, log, time);
    var stores = new StoreOpener(plugins, codec, settings.environment());
    TapeRepository repository =
        settings.usesTapes() ? openRepository(options, settings, plugins, stores, log) : null;
    TransportFactory given = options.transport;
    Supplier<TransportFactory> live = given != null ? () -> given : transports::get;

    var files =
        new FileTracker(
            settings,
            host,
            disk,
            this::folderIndex,
            () -> repository == null ? settings.location() : repository.key(),
            scope ->
                repository == null
                    ? List.of()
                    : repository.ofScope(scope).cache().tapesOfScope(scope));
    var trusted = new TrustedPaths(settings, host);
    var fixedGrants = new FixedGrants(host, () -> onDemand.get().paths(), disk);
    UnaryOperator<String> storedName =
        repository == null
            ? name -> name
            : new ScopeNames(calls, settings.environment(), repository.cache().scopes())::stored;
    return new ReplayRuntime(
        plugins,
        repository,
        options.store == null,
        asked -> {
          String name = asked == null ? null : storedName.apply(asked);
          return new Scope(
              name,
              calls,
              settings.modes(),
              files,
              repository == null ? null : tapesOf(name, repository, settings, log, time));
        },
        scope ->
            new Launcher(
                scope, settings, live, console::get, host, disk, redirections::get, log, time),
        launcher -> onDemand.get().scenarios(launcher, settings, trusted, fixedGrants, log, time),
        tapes -> onDemand.get().tools(tapes, stores, calls, settings, files, live.get()));
  }

  private ScopeTapes tapesOf(
      @Nullable String scope, TapeRepository whole, Settings settings, Log log, TimeSource time) {
    TapeRepository own = scope == null ? whole : whole.ofScope(scope);
    return new ScopeTapes(
        scope,
        own,
        new ScopeReport(settings, own, usageFiles::get, host, log, time),
        log,
        settings.modes().saveOnFailure());
  }

  private TapeRepository openRepository(
      BuilderOptions options, Settings settings, Plugins plugins, StoreOpener stores, Log log) {
    TapeStore store = options.store != null ? options.store : stores.open(settings.location());
    var cache = new TapeCache(store, settings.strict() ? stores.codec() : null, log);
    if (options.watch && !store.watch(cache::reload)) {
      log.log(
          Level.WARNING,
          "watch",
          null,
          store.location() + " cannot be watched; call reload() to see its changes");
    }
    return new TapeRepository(cache, stores.codec(), plugins::nameGenerator, host, partials::get);
  }
}
