package dev.ccontrol.replay.fs.internal;

import com.google.inject.AbstractModule;
import dev.ccontrol.replay.fs.internal.artifact.ArtifactFolders;
import dev.ccontrol.replay.fs.internal.cast.JsonCastCodec;
import dev.ccontrol.replay.fs.internal.host.LocalScratchFolders;
import dev.ccontrol.replay.fs.internal.scenario.DiskPaths;
import dev.ccontrol.replay.fs.internal.scenario.ScenarioFiles;
import dev.ccontrol.replay.spi.Adapter;
import dev.ccontrol.replay.spi.ArtifactStore;
import dev.ccontrol.replay.spi.CastCodec;
import dev.ccontrol.replay.spi.PathInspector;
import dev.ccontrol.replay.spi.ScenarioFormat;
import dev.ccontrol.replay.spi.ScratchFolders;

/** Binds the ports of scenarios and the tape tools that are served from files. */
public final class FsToolsAdapter extends AbstractModule implements Adapter {
  /** Called by the service loader. */
  public FsToolsAdapter() {}

  @Override
  public boolean onDemand() {
    return true;
  }

  @Override
  protected void configure() {
    bind(ScenarioFormat.class).to(ScenarioFiles.class);
    bind(PathInspector.class).to(DiskPaths.class);
    bind(ArtifactStore.class).to(ArtifactFolders.class);
    bind(ScratchFolders.class).to(LocalScratchFolders.class);
    bind(CastCodec.class).to(JsonCastCodec.class);
  }
}
