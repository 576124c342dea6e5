package dev.surety.benchmarks.soak;

import dev.surety.core.plan.Lists;
import dev.surety.duckdb.DuckDb;
import dev.surety.duckdb.QuerySession;
import dev.surety.sql.write.WrittenSql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.duckdb.DuckDBConnection;

/** A DuckDB that has each world in a schema of its own, made when it is first used. */
final class Database implements AutoCloseable {
  private final List<RandomSource> sources;
  private final Path folder;
  private final DuckDBConnection optimized;
  private final Connection literal;
  private final Set<String> loaded = new HashSet<>();
  private final Map<Connection, String> current = new HashMap<>();
  private final List<Path> files = new ArrayList<>();
  private boolean spoiled;

  Database(List<RandomSource> sources) throws SQLException, IOException {
    this.sources = sources;
    this.folder = Files.createTempDirectory("surety-soak");
    this.optimized =
        DuckDb.open(Map.of("threads", "1", "memory_limit", "1GB", "temp_directory", ""));
    this.literal = optimized.duplicate();
    execute(literal, "PRAGMA disable_optimizer");
  }

  /** Runs a written plan, with DuckDB's optimizer on. */
  Run run(WrittenSql query, World world) throws SQLException {
    enter(optimized, world);
    try {
      return new Run(world, QuerySession.query(optimized, query, Database::read), null);
    } catch (SQLException e) {
      return raised(world, e);
    }
  }

  /** Runs a query as its author wrote it. */
  Run run(String query, World world, boolean optimize) throws SQLException {
    Connection connection = optimize ? optimized : literal;
    enter(connection, world);
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      return new Run(world, read(rows), null);
    } catch (SQLException e) {
      return raised(world, e);
    }
  }

  /** Whether DuckDB has met a fault of its own, after which it may answer no query. */
  boolean isSpoiled() {
    return spoiled;
  }

  private Run raised(World world, SQLException e) {
    String message = String.valueOf(e.getMessage());
    spoiled |= message.contains("INTERNAL Error") || message.contains("FATAL Error");
    return new Run(world, List.of(), message);
  }

  private static List<List<Object>> read(ResultSet result) throws SQLException {
    int width = result.getMetaData().getColumnCount();
    List<List<Object>> rows = new ArrayList<>();
    while (result.next()) {
      List<Object> row = new ArrayList<>(width);
      for (int i = 1; i <= width; i++) {
        row.add(Cells.normal(result.getObject(i)));
      }
      rows.add(row);
    }
    return rows;
  }

  private void enter(Connection connection, World world) throws SQLException {
    if (loaded.add(world.name)) {
      execute(optimized, "CREATE SCHEMA " + world.name + "; USE " + world.name);
      current.put(optimized, world.name);
      for (RandomSource source : sources) {
        execute(optimized, world.statements(source));
        if (world.inParquet) {
          moveToParquet(source.table.name(), world);
        }
      }
    }
    if (!world.name.equals(current.put(connection, world.name))) {
      execute(connection, "USE " + world.name);
    }
  }

  private void moveToParquet(String table, World world) throws SQLException {
    Path file = folder.resolve(world.name + "_" + table + ".parquet");
    files.add(file);
    String path = Cells.sql(file.toString());
    execute(
        optimized,
        "COPY "
            + table
            + " TO "
            + path
            + "; DROP TABLE "
            + table
            + "; CREATE VIEW "
            + table
            + " AS FROM read_parquet("
            + path
            + ", can_have_nan = true)");
  }

  private static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  @Override
  public void close() throws SQLException, IOException {
    literal.close();
    optimized.close();
    for (Path file : Lists.concat(files, List.of(folder))) {
      Files.deleteIfExists(file);
    }
  }
}
