package dev.ccontrol.replay.jdbc.internal;

import dev.ccontrol.replay.store.StoreContext;
import dev.ccontrol.replay.store.TapeStore;
import dev.ccontrol.replay.store.TapeStoreProvider;

/** Opens {@code jdbc:sqlite:FILE} and {@code jdbc:postgresql://HOST/DATABASE} as tape stores. */
public final class JdbcStoreProvider implements TapeStoreProvider {
  /** Called by the service loader. */
  public JdbcStoreProvider() {}

  @Override
  public String name() {
    return "jdbc";
  }

  @Override
  public boolean accepts(String location) {
    return location.startsWith(Sqlite.PREFIX) || location.startsWith(Postgres.PREFIX);
  }

  @Override
  public TapeStore open(String location, StoreContext context) {
    Database database =
        location.startsWith(Sqlite.PREFIX)
            ? new Sqlite(location)
            : new Postgres(location, context.environment());
    return new JdbcStore(database, context);
  }
}
