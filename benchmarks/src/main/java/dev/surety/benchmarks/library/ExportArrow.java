package dev.surety.benchmarks.library;

import dev.surety.Node;
import dev.surety.Sources;
import dev.surety.arrow.ArrowResults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBResultSet;

/**
 * Times rows coming out as Arrow, from a node and from DuckDB's own export of the same query. Each
 * side opens the same database file, and reads every batch. The sides take turns.
 *
 * <p>Arguments: the number of rows, 10 million by default, and of rounds, 7 by default.
 */
public final class ExportArrow {
  private static final String QUERY =
      "SELECT id, price * qty AS total, day, status FROM orders WHERE qty > 0";
  private static final int BATCH_ROWS = 65_536;

  private ExportArrow() {}

  public static void main(String[] args) throws Exception {
    long rows = args.length > 0 ? Long.parseLong(args[0]) : 10_000_000;
    int rounds = args.length > 1 ? Integer.parseInt(args[1]) : 7;
    Path folder = Files.createTempDirectory("surety-export-");
    Path file = folder.resolve("orders.db");
    try (BufferAllocator allocator = new RootAllocator()) {
      fill(file, rows);
      Node node = Sources.duckdb(file).table("orders").pipe(QUERY);
      Map<String, Callable<Long>> sides = new LinkedHashMap<>();
      sides.put("DuckDB", () -> ofDuckDb(file, false, allocator));
      sides.put("DuckDB, streaming", () -> ofDuckDb(file, true, allocator));
      sides.put("Surety", () -> drain(ArrowResults.run(node, allocator)));
      report(time(sides, rows, rounds));
    } finally {
      Files.deleteIfExists(file);
      Files.delete(folder);
    }
  }

  private static void fill(Path file, long rows) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:" + file);
        Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE TABLE orders (id BIGINT NOT NULL, price DECIMAL(9,2), qty SMALLINT, day DATE, status VARCHAR)");
      statement.execute(
          "INSERT INTO orders SELECT i, hash(i) % 100000 / 100, 1 + i % 9, DATE '2020-01-01' + (i % 900)::INT, 'status ' || i % 7 FROM range("
              + rows
              + ") t(i)");
    }
  }

  private static long ofDuckDb(Path file, boolean streaming, BufferAllocator allocator)
      throws SQLException, IOException {
    Properties settings = new Properties();
    settings.setProperty("duckdb.read_only", "true");
    settings.setProperty("jdbc_stream_results", String.valueOf(streaming));
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:" + file, settings);
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(QUERY)) {
      return drain(
          (ArrowReader)
              rows.unwrap(DuckDBResultSet.class).arrowExportStream(allocator, BATCH_ROWS));
    }
  }

  private static long drain(ArrowReader reader) throws IOException {
    try (reader) {
      long rows = 0;
      while (reader.loadNextBatch()) {
        rows += reader.getVectorSchemaRoot().getRowCount();
      }
      return rows;
    }
  }

  /** The milliseconds of each round but a first one, which warms up. */
  private static Map<String, List<Double>> time(
      Map<String, Callable<Long>> sides, long rows, int rounds) throws Exception {
    Map<String, List<Double>> times = new LinkedHashMap<>();
    for (int round = 0; round <= rounds; round++) {
      for (Map.Entry<String, Callable<Long>> side : sides.entrySet()) {
        long start = System.nanoTime();
        if (side.getValue().call() != rows) {
          throw new IllegalStateException(side.getKey() + " gave a wrong number of rows");
        }
        if (round > 0) {
          times
              .computeIfAbsent(side.getKey(), unused -> new ArrayList<>())
              .add((System.nanoTime() - start) / 1e6);
        }
      }
    }
    return times;
  }

  private static void report(Map<String, List<Double>> times) {
    times.values().forEach(Collections::sort);
    double base = median(times.values().iterator().next());
    times.forEach(
        (side, each) ->
            System.out.printf(
                Locale.ROOT,
                "%-18s median %5.0f ms (%.0f to %.0f)  %.2fx%n",
                side,
                median(each),
                each.get(0),
                each.get(each.size() - 1),
                median(each) / base));
  }

  private static double median(List<Double> sorted) {
    return sorted.get(sorted.size() / 2);
  }
}
