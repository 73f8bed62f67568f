package dev.ccontrol.replay.jdbc.internal;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.store.StoreContext;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.store.TapeChange;
import dev.ccontrol.replay.store.TapeHeader;
import dev.ccontrol.replay.store.TapeIds;
import dev.ccontrol.replay.store.TapeStore;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.text.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The tapes in a database. A row has a tape's unchanged document and the columns of its header. */
final class JdbcStore implements TapeStore {
  private final Database database;
  private final StoreContext context;

  JdbcStore(Database database, StoreContext context) {
    this.database = database;
    this.context = context;
  }

  @Override
  public String location() {
    return database.location();
  }

  @Override
  public List<TapeHeader> list() {
    return headers(tables -> tables.rows(null));
  }

  @Override
  public List<TapeHeader> list(String program) {
    return headers(tables -> tables.rows(program)).stream()
        .filter(header -> header.mayBelongTo(program))
        .toList();
  }

  @Override
  public List<TapeHeader> listFolder(String folder) {
    String prefix = folder + "/";
    return headers(tables -> tables.rowsBeginningWith(prefix)).stream()
        .filter(header -> header.id().startsWith(prefix))
        .toList();
  }

  private List<TapeHeader> headers(Work<List<TapeRow>> rows) {
    return query(List.<TapeRow>of(), rows).stream()
        .flatMap(row -> row.header().or(() -> headerFromDocument(row)).stream())
        .sorted(Comparator.comparing(TapeHeader::id))
        .toList();
  }

  private Optional<TapeHeader> headerFromDocument(TapeRow row) {
    try {
      return read(row.id())
          .map(stored -> TapeHeader.of(row.id(), stored.version(), stored.tape().meta()));
    } catch (ReplayException e) {
      return Optional.of(TapeHeader.damaged(row.id(), row.version(), row.program(), damage(e)));
    }
  }

  /** Returns what is wrong with a tape, or throws a failure that is not the tape's. */
  private static String damage(ReplayException failure) {
    if (failure.code() != ErrorCode.E_TAPE_INVALID) {
      throw failure;
    }
    return failure.detail();
  }

  @Override
  public Optional<StoredTape> read(String id) {
    return fetch(id)
        .map(
            found ->
                new StoredTape(id, found.version(), context.codec().decode(id, found.bytes())));
  }

  @Override
  public Optional<Bytes> document(String id) {
    return fetch(id).map(Tables.Document::bytes);
  }

  private Optional<Tables.Document> fetch(String id) {
    TapeIds.requireValid(id);
    return query(Optional.empty(), tables -> tables.document(id));
  }

  @Override
  public boolean commit(List<TapeChange> changes) {
    TapeIds.requireValid(changes);
    if (context.filtered()) {
      // A filter may learn from a stored tape, as encryption learns the store's salt.
      query(List.<TapeRow>of(), tables -> tables.rows(null)).stream()
          .limit(1)
          .forEach(this::headerFromDocument);
    }
    // Encoding comes first, so that other writers do not wait for it.
    var documents = new LinkedHashMap<TapeRow, byte[]>();
    for (TapeChange change : changes) {
      if (change instanceof TapeChange.Put put) {
        byte[] document = encode(put.tape());
        documents.put(
            TapeRow.of(put.id(), document, put.tape().meta(), context.filtered()), document);
      } else if (change instanceof TapeChange.PutDocument put) {
        byte[] document = put.document().toArray();
        documents.put(TapeRow.of(put.id(), document, metaOf(put), context.filtered()), document);
      }
    }
    return changes.isEmpty() || connected(true, tables -> transact(tables, changes, documents));
  }

  private byte[] encode(Tape tape) {
    try {
      var out = new ByteArrayOutputStream();
      context.codec().encode(tape, out);
      return out.toByteArray();
    } catch (IOException e) {
      throw failure(true, e);
    }
  }

  private @Nullable TapeMeta metaOf(TapeChange.PutDocument put) {
    try {
      return context.codec().decode(put.id(), put.document()).meta();
    } catch (ReplayException e) {
      return null; // It is copied as it is, and listing will say what is wrong with it.
    }
  }

  private boolean transact(Tables tables, List<TapeChange> changes, Map<TapeRow, byte[]> documents)
      throws SQLException {
    boolean committed = false;
    try {
      for (String statement : database.beginWriting()) {
        tables.execute(statement);
      }
      if (!tables.exist()) {
        tables.create();
      }
      for (TapeChange change : changes) {
        if (!Objects.equals(tables.version(change.id()), change.expectedVersion())) {
          return false;
        }
        if (change.expectedVersion() != null) {
          tables.delete(change.id());
        }
      }
      for (Map.Entry<TapeRow, byte[]> document : documents.entrySet()) {
        tables.insert(document.getKey(), document.getValue());
      }
      tables.execute("COMMIT");
      committed = true;
      return true;
    } finally {
      if (!committed) {
        rollBack(tables);
      }
    }
  }

  private void rollBack(Tables tables) {
    try {
      tables.execute("ROLLBACK");
    } catch (SQLException e) {
      database.close(); // That ends the transaction too.
    }
  }

  private interface Work<T> {
    T on(Tables tables) throws SQLException;
  }

  private <T> T query(T ifEmpty, Work<T> work) {
    return database.absent()
        ? ifEmpty
        : connected(false, tables -> tables.exist() ? work.on(tables) : ifEmpty);
  }

  private synchronized <T> T connected(boolean writing, Work<T> work) {
    // Recordings are also saved after an interrupt, which may make a driver give up.
    boolean interrupted = Thread.interrupted();
    try {
      Connection connection = database.connect(writing);
      try {
        return work.on(new Tables(database, connection));
      } finally {
        database.release(connection);
      }
    } catch (SQLException | IOException e) {
      throw failure(writing, e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** The driver's exception is not kept as the cause, since its message may hold a password. */
  private ReplayException failure(boolean writing, Exception cause) {
    String reason =
        cause instanceof SQLException ? String.valueOf(cause.getMessage()) : cause.toString();
    return new ReplayException(
        ErrorCode.E_IO,
        "cannot "
            + (writing ? "write" : "read")
            + " the tapes in "
            + location()
            + ": "
            + database.scrub(reason).lines().findFirst().orElse("").replaceFirst("\\.$", "")
            + "; check that the database is there and that you may use it");
  }

  @Override
  public synchronized void close() {
    database.close();
  }
}
