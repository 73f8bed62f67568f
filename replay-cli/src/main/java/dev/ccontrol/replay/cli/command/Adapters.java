package dev.ccontrol.replay.cli.command;

import dev.ccontrol.replay.spi.ArtifactStore;
import dev.ccontrol.replay.spi.JsonFormat;
import dev.ccontrol.replay.spi.ScenarioFormat;
import dev.ccontrol.replay.spi.ScratchFolders;
import java.util.ServiceLoader;

/** The adapters that commands use directly, without a {@code Replay}. Each loads at first use. */
public final class Adapters {
  private static final class Loaded {
    static final JsonFormat JSON = load(JsonFormat.class);
  }

  private Adapters() {}

  public static JsonFormat json() {
    return Loaded.JSON;
  }

  public static ArtifactStore artifacts() {
    return load(ArtifactStore.class);
  }

  public static ScenarioFormat scenarios() {
    return load(ScenarioFormat.class);
  }

  public static ScratchFolders scratchFolders() {
    return load(ScratchFolders.class);
  }

  private static <T> T load(Class<T> port) {
    return ServiceLoader.load(port, Adapters.class.getClassLoader()).findFirst().orElseThrow();
  }
}
