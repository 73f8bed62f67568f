package dev.ccontrol.replay.internal.runtime;

import com.google.inject.Inject;
import com.google.inject.Provider;
import dev.ccontrol.replay.internal.files.FileTracker;
import dev.ccontrol.replay.internal.launch.CallFactory;
import dev.ccontrol.replay.internal.runtime.settings.Log;
import dev.ccontrol.replay.internal.runtime.settings.Settings;
import dev.ccontrol.replay.internal.runtime.settings.TimeSource;
import dev.ccontrol.replay.internal.scenario.RunContext;
import dev.ccontrol.replay.internal.scenario.ScenarioRunner;
import dev.ccontrol.replay.internal.scenario.policy.FixedGrants;
import dev.ccontrol.replay.internal.scenario.policy.TrustedPaths;
import dev.ccontrol.replay.internal.scope.Launcher;
import dev.ccontrol.replay.internal.storage.StoreOpener;
import dev.ccontrol.replay.internal.storage.TapeRepository;
import dev.ccontrol.replay.internal.storage.tools.StoredTapeTools;
import dev.ccontrol.replay.internal.storage.tools.ToolContext;
import dev.ccontrol.replay.spi.ArtifactStore;
import dev.ccontrol.replay.spi.CastCodec;
import dev.ccontrol.replay.spi.Disk;
import dev.ccontrol.replay.spi.Host;
import dev.ccontrol.replay.spi.PathInspector;
import dev.ccontrol.replay.spi.Sandbox;
import dev.ccontrol.replay.spi.ScenarioFormat;
import dev.ccontrol.replay.spi.ScratchFolders;
import dev.ccontrol.replay.spi.UsageFiles;
import dev.ccontrol.replay.tools.TapeTools;
import dev.ccontrol.replay.transport.TransportFactory;
import java.util.UUID;

/** Puts a scenario runner and the tape tools together from the adapters that only they need. */
record OnDemandFactory(
    Host host,
    ScenarioFormat format,
    ArtifactStore artifacts,
    PathInspector paths,
    Disk disk,
    Provider<Sandbox> sandbox,
    ScratchFolders scratchFolders,
    UsageFiles usageFiles,
    CastCodec casts) {
  @Inject
  OnDemandFactory {}

  ScenarioRunner scenarios(
      Launcher launcher,
      Settings settings,
      TrustedPaths trusted,
      FixedGrants fixedGrants,
      Log log,
      TimeSource time) {
    return new ScenarioRunner(
        new RunContext(
            launcher,
            format,
            artifacts,
            host,
            paths,
            disk,
            scratchFolders,
            sandbox::get,
            trusted,
            fixedGrants,
            log,
            time.nanos(),
            UUID::randomUUID,
            settings.usesTapes(),
            settings.strictUtf8()));
  }

  TapeTools tools(
      TapeRepository repository,
      StoreOpener stores,
      CallFactory calls,
      Settings settings,
      FileTracker files,
      TransportFactory live) {
    return new StoredTapeTools(
        new ToolContext(repository, stores.codec(), calls, settings, host),
        stores,
        casts,
        usageFiles,
        files,
        scratchFolders,
        live);
  }
}
