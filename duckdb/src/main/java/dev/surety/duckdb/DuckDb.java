package dev.surety.duckdb;

import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Names;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;

/** The one place that opens DuckDB. */
public final class DuckDb {
  private DuckDb() {}

  /** A new in-memory database, which never fetches or loads an extension. */
  public static DuckDBConnection open(Map<String, String> settings) throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("autoinstall_known_extensions", "false");
    properties.setProperty("autoload_known_extensions", "false");
    properties.putAll(settings);
    return (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", properties);
  }

  /** The statement that opens a database file read-only, and never as anything but DuckDB's own. */
  public static String attach(Path file, String alias) {
    return "ATTACH "
        + LiteralText.quote(file.toAbsolutePath().toString())
        + " AS "
        + Names.quote(alias)
        + " (TYPE duckdb, READ_ONLY)";
  }

  /** A new single-threaded database that can reach neither files nor the network. */
  public static DuckDBConnection openSandbox() throws SQLException {
    return open(Map.of("enable_external_access", "false", "threads", "1", "temp_directory", ""));
  }
}
