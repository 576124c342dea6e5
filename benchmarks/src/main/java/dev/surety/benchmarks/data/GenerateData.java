package dev.surety.benchmarks.data;

import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Names;
import dev.surety.duckdb.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.duckdb.DuckDBConnection;

/** Fills a database with a suite's tables, and writes them to files. */
public final class GenerateData {
  /** The kinds of file that can be written. */
  public enum Format {
    PARQUET,
    CSV
  }

  private GenerateData() {}

  /** Writes one file for each table. */
  public static void main(String[] args) throws IOException, SQLException {
    if (args.length != 5) {
      System.err.println("usage: GenerateData DATA_DIR tpch|tpcds SCALE parquet|csv OUT_DIR");
      System.exit(2);
    }
    Suite suite = Suite.valueOf(args[1].toUpperCase(Locale.ROOT));
    Format format = Format.valueOf(args[3].toUpperCase(Locale.ROOT));
    try (DuckDBConnection connection = DuckDb.open(Map.of())) {
      List<String> tables = load(connection, suite, Path.of(args[0]), Double.parseDouble(args[2]));
      export(connection, tables, format, Path.of(args[4]));
    }
  }

  /**
   * Creates and fills the suite's tables, with the schema's types but none of its constraints,
   * whose indexes are slow to build.
   *
   * @param data the folder that holds the suites
   * @return the names of the tables
   */
  public static List<String> load(DuckDBConnection connection, Suite suite, Path data, double scale)
      throws IOException, SQLException {
    List<String> tables = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      String home = connection.getCatalog();
      statement.execute("ATTACH ':memory:' AS declared; USE declared");
      statement.execute(suite.schema(data));
      try (ResultSet names = statement.executeQuery("SHOW TABLES")) {
        while (names.next()) {
          tables.add(names.getString(1));
        }
      }
      statement.execute("USE " + Names.quote(home));
      for (String table : tables) {
        String name = Names.quote(table);
        statement.execute("CREATE TABLE " + name + " AS FROM declared." + name);
        try (TableLoader loader = new TableLoader(connection, table)) {
          suite.generate(table, scale, loader);
        }
      }
      statement.execute("DETACH declared");
    }
    return tables;
  }

  /** Writes each table to {@code folder}, in a file named after it. */
  public static void export(
      DuckDBConnection connection, List<String> tables, Format format, Path folder)
      throws IOException, SQLException {
    Files.createDirectories(folder);
    try (Statement statement = connection.createStatement()) {
      for (String table : tables) {
        Path file = folder.resolve(table + "." + format.name().toLowerCase(Locale.ROOT));
        statement.execute(
            String.format(
                "COPY %s TO %s (FORMAT %s)",
                Names.quote(table), LiteralText.quote(file.toString()), format));
      }
    }
  }
}
