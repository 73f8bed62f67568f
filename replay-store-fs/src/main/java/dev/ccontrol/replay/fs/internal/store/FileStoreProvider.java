package dev.ccontrol.replay.fs.internal.store;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.fs.internal.host.LocalHost;
import dev.ccontrol.replay.store.StoreContext;
import dev.ccontrol.replay.store.TapeStore;
import dev.ccontrol.replay.store.TapeStoreProvider;
import java.util.regex.Pattern;

/** Opens folders as tape stores. */
public final class FileStoreProvider implements TapeStoreProvider {
  private static final Pattern SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*:");

  /** Called by the service loader. */
  public FileStoreProvider() {}

  @Override
  public String name() {
    return "files";
  }

  @Override
  public int order() {
    return 1_000_000;
  }

  @Override
  public boolean accepts(String location) {
    return !SCHEME.matcher(location).lookingAt();
  }

  @Override
  public TapeStore open(String location, StoreContext context) {
    if (location.isBlank()) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          "the tapes folder's name is empty; give a folder, such as tapes");
    }
    return new FileStore(
        location, new TapeFolder(LocalHost.path(location).toAbsolutePath()), context);
  }
}
