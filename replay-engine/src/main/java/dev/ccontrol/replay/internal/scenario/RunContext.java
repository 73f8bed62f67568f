package dev.ccontrol.replay.internal.scenario;

import dev.ccontrol.replay.internal.runtime.settings.Log;
import dev.ccontrol.replay.internal.scenario.policy.Confinement;
import dev.ccontrol.replay.internal.scenario.policy.FixedGrants;
import dev.ccontrol.replay.internal.scenario.policy.TrustedPaths;
import dev.ccontrol.replay.internal.scope.Launcher;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.spi.ArtifactStore;
import dev.ccontrol.replay.spi.Disk;
import dev.ccontrol.replay.spi.Host;
import dev.ccontrol.replay.spi.PathInspector;
import dev.ccontrol.replay.spi.Sandbox;
import dev.ccontrol.replay.spi.ScenarioFormat;
import dev.ccontrol.replay.spi.ScratchFolders;
import java.util.UUID;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * The ports and settings that every run needs.
 *
 * @param sandbox is asked for only when a real program is to run
 */
public record RunContext(
    Launcher launcher,
    ScenarioFormat format,
    ArtifactStore artifacts,
    Host host,
    PathInspector paths,
    Disk disk,
    ScratchFolders scratchFolders,
    Supplier<Sandbox> sandbox,
    TrustedPaths trusted,
    FixedGrants fixedGrants,
    Log log,
    LongSupplier nanoTime,
    Supplier<UUID> ids,
    boolean usesTapes,
    boolean strictUtf8) {
  Confinement confinement(RunSpec spec) {
    return new Confinement(spec, host, paths, sandbox, trusted, fixedGrants);
  }

  void warn(String event, String message) {
    log.log(System.Logger.Level.WARNING, event, null, message);
  }
}
