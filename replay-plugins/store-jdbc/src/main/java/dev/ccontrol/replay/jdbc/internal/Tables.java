package dev.ccontrol.replay.jdbc.internal;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.text.Bytes;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The schema and every statement, on one connection. */
final class Tables {
  private static final int SCHEMA = 1;

  /**
   * A document as it is stored.
   *
   * @param version its row's version
   * @param bytes its content
   */
  record Document(String version, Bytes bytes) {}

  private final Database database;
  private final Connection connection;

  Tables(Database database, Connection connection) {
    this.database = database;
    this.connection = connection;
  }

  /**
   * Returns whether the tables were created.
   *
   * @throws ReplayException {@code E_IO} if they are of a schema that this release does not know
   */
  boolean exist() throws SQLException {
    if (firstValue(database.tableQuery(), "ccontrol_schema") == null) {
      return false;
    }
    String version = firstValue("SELECT max(version) FROM ccontrol_schema");
    if (!Integer.toString(SCHEMA).equals(version)) {
      throw new ReplayException(
          ErrorCode.E_IO,
          database.location()
              + " has schema version "
              + version
              + ", and this ccontrol knows only "
              + SCHEMA
              + "; upgrade ccontrol");
    }
    return true;
  }

  void create() throws SQLException {
    execute("CREATE TABLE ccontrol_schema (version INTEGER NOT NULL)");
    execute("INSERT INTO ccontrol_schema (version) VALUES (" + SCHEMA + ")");
    execute(
        "CREATE TABLE ccontrol_tapes (id TEXT NOT NULL PRIMARY KEY, version TEXT NOT NULL, program TEXT,"
            + " args TEXT, scope TEXT, document "
            + database.bytesType()
            + " NOT NULL)");
    execute("CREATE INDEX ccontrol_tapes_program ON ccontrol_tapes (program)");
    execute("CREATE INDEX ccontrol_tapes_scope ON ccontrol_tapes (scope)");
  }

  /** Returns the rows that may be a program's, or all of them for null. */
  List<TapeRow> rows(@Nullable String program) throws SQLException {
    return program == null ? select("") : select(" WHERE program = ? OR program IS NULL", program);
  }

  /** Returns the rows whose id begins with this text. SQLite ignores case in comparing them. */
  List<TapeRow> rowsBeginningWith(String prefix) throws SQLException {
    return select(" WHERE id LIKE ? ESCAPE '!'", prefix.replaceAll("[!%_]", "!$0") + "%");
  }

  private List<TapeRow> select(String condition, String... values) throws SQLException {
    try (PreparedStatement query =
            prepare(
                "SELECT id, version, program, args, scope FROM ccontrol_tapes" + condition,
                values);
        ResultSet found = query.executeQuery()) {
      var rows = new ArrayList<TapeRow>();
      while (found.next()) {
        rows.add(
            new TapeRow(
                found.getString(1),
                found.getString(2),
                found.getString(3),
                found.getString(4),
                found.getString(5)));
      }
      return rows;
    }
  }

  Optional<Document> document(String id) throws SQLException {
    try (PreparedStatement query =
            prepare("SELECT version, document FROM ccontrol_tapes WHERE id = ?", id);
        ResultSet found = query.executeQuery()) {
      return found.next()
          ? Optional.of(new Document(found.getString(1), Bytes.of(found.getBytes(2))))
          : Optional.empty();
    }
  }

  @Nullable String version(String id) throws SQLException {
    return firstValue("SELECT version FROM ccontrol_tapes WHERE id = ?", id);
  }

  void insert(TapeRow row, byte[] document) throws SQLException {
    try (PreparedStatement insert =
        prepare(
            "INSERT INTO ccontrol_tapes (id, version, program, args, scope, document) VALUES (?, ?, ?, ?, ?, ?)",
            row.id(),
            row.version(),
            row.program(),
            row.args(),
            row.scope())) {
      insert.setBytes(6, document);
      insert.executeUpdate();
    }
  }

  void delete(String id) throws SQLException {
    try (PreparedStatement delete = prepare("DELETE FROM ccontrol_tapes WHERE id = ?", id)) {
      delete.executeUpdate();
    }
  }

  void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private @Nullable String firstValue(String sql, String... values) throws SQLException {
    try (PreparedStatement query = prepare(sql, values);
        ResultSet found = query.executeQuery()) {
      return found.next() ? found.getString(1) : null;
    }
  }

  private PreparedStatement prepare(String sql, @Nullable String... values) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    for (int i = 0; i < values.length; i++) {
      statement.setString(i + 1, values[i]);
    }
    return statement;
  }
}
