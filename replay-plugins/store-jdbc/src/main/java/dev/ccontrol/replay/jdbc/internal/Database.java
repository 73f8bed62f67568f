package dev.ccontrol.replay.jdbc.internal;

import java.io.IOException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;

/** What differs between the kinds of database. For one thread at a time. */
interface Database {
  /** Returns where it is, without any password. */
  String location();

  /** Returns whether it is certain that nothing was ever stored here, without connecting. */
  boolean absent();

  /** Returns a connection in auto-commit mode, to be given back with {@link #release}. */
  Connection connect(boolean create) throws SQLException, IOException;

  /** Takes a connection back. */
  void release(Connection connection) throws SQLException;

  /** Closes a connection that was kept. */
  void close();

  /** Returns the statements that begin a transaction and make all other writers wait for it. */
  List<String> beginWriting();

  /** Returns a query that has a row if the table named by its parameter exists. */
  String tableQuery();

  /** Returns the column type for bytes. */
  String bytesType();

  /** Returns a driver's message without any password. */
  String scrub(String message);

  /**
   * Connects through a driver of this jar's class loader. {@code DriverManager} would look only
   * among the drivers that the application's class loader sees.
   */
  static Connection open(String driverClass, String url, Properties properties)
      throws SQLException {
    Driver driver;
    try {
      driver = Class.forName(driverClass).asSubclass(Driver.class).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new SQLException(
          "the driver "
              + driverClass
              + " is missing; add it to your dependencies, or use the replay-store-jdbc jar whose name ends in -plugin",
          e);
    }
    Connection connection = driver.connect(url, properties);
    if (connection == null) {
      throw new SQLException("the driver does not understand the URL");
    }
    return connection;
  }
}
