package dev.ccontrol.replay.fs.internal;

import com.google.inject.AbstractModule;
import dev.ccontrol.replay.fs.internal.codec.Json5TapeCodec;
import dev.ccontrol.replay.fs.internal.disk.LocalDisk;
import dev.ccontrol.replay.fs.internal.host.LocalHost;
import dev.ccontrol.replay.fs.internal.host.LocalRedirections;
import dev.ccontrol.replay.fs.internal.upkeep.LocalPartialTapes;
import dev.ccontrol.replay.fs.internal.upkeep.LocalUsageFiles;
import dev.ccontrol.replay.spi.Adapter;
import dev.ccontrol.replay.spi.Disk;
import dev.ccontrol.replay.spi.Host;
import dev.ccontrol.replay.spi.PartialTapes;
import dev.ccontrol.replay.spi.Redirections;
import dev.ccontrol.replay.spi.UsageFiles;
import dev.ccontrol.replay.spi.UsersEnvironment;
import dev.ccontrol.replay.store.TapeCodec;

/** Binds the ports that are served from files. The file store is a plugin, found as any other. */
public final class FsAdapter extends AbstractModule implements Adapter {
  /** Called by the service loader. */
  public FsAdapter() {}

  @Override
  protected void configure() {
    bind(Host.class).toInstance(new LocalHost(UsersEnvironment.from(System.getenv())));
    bind(Redirections.class).to(LocalRedirections.class);
    bind(Disk.class).to(LocalDisk.class);
    bind(UsageFiles.class).to(LocalUsageFiles.class);
    bind(PartialTapes.class).to(LocalPartialTapes.class);
    bind(TapeCodec.class).to(Json5TapeCodec.class);
  }
}
