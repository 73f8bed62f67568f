package dev.ccontrol.replay.jdbc.internal;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;

/** One SQLite file. It is opened for each use, since version control may replace it at any time. */
final class Sqlite implements Database {
  static final String PREFIX = "jdbc:sqlite:";

  // Flags of sqlite3_open_v2. A write-protected file still opens for reading.
  private static final int READ_WRITE = 2;
  private static final int CREATE = 4;

  private final String name;
  private final Path file;

  Sqlite(String url) {
    name = url.substring(PREFIX.length());
    if (name.isBlank() || name.startsWith(":") || name.startsWith("file:") || name.contains("?")) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          "a SQLite store is a file's path without options, as in jdbc:sqlite:tapes.db");
    }
    try {
      file = Path.of(name).toAbsolutePath();
    } catch (InvalidPathException e) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          url + " cannot be a path here; if it is not ASCII, start Java with LC_ALL=C.UTF-8",
          e);
    }
  }

  @Override
  public String location() {
    return PREFIX + name;
  }

  @Override
  public boolean absent() {
    return Files.notExists(file) && !Files.isSymbolicLink(file);
  }

  @Override
  public Connection connect(boolean create) throws SQLException, IOException {
    Path folder = file.getParent();
    if (create && folder != null && Files.notExists(folder)) {
      Files.createDirectories(folder);
    }
    var properties = new Properties();
    properties.setProperty(
        "open_mode", Integer.toString(create ? READ_WRITE | CREATE : READ_WRITE));
    properties.setProperty("busy_timeout", "60000");
    // A tape that was masked or encrypted must not live on in the file's free pages.
    properties.setProperty("secure_delete", "true");
    return Database.open("org.sqlite.JDBC", PREFIX + file, properties);
  }

  @Override
  public void release(Connection connection) throws SQLException {
    connection.close();
  }

  @Override
  public void close() {}

  @Override
  public List<String> beginWriting() {
    return List.of("BEGIN IMMEDIATE");
  }

  @Override
  public String tableQuery() {
    return "SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ?";
  }

  @Override
  public String bytesType() {
    return "BLOB";
  }

  @Override
  public String scrub(String message) {
    return message;
  }
}
