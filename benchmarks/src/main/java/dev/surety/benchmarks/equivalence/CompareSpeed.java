package dev.surety.benchmarks.equivalence;

import dev.surety.benchmarks.data.GenerateData;
import dev.surety.benchmarks.data.Suite;
import dev.surety.duckdb.DuckDb;
import dev.surety.duckdb.QuerySession;
import dev.surety.duckdb.parse.DuckDbOracle;
import dev.surety.sql.bind.SqlReader;
import dev.surety.sql.write.SqlWriter;
import dev.surety.sql.write.WrittenSql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;
import org.duckdb.DuckDBConnection;

/** Times each query of a suite as its author wrote it and as its plan is written, turn by turn. */
public final class CompareSpeed {
  private static final int ROUNDS = 9;

  private CompareSpeed() {}

  /** Prints the best time of each form, in milliseconds, and their ratio. */
  public static void main(String[] args) throws IOException, SQLException {
    if (args.length != 3) {
      System.err.println("usage: CompareSpeed DATA_DIR tpch|tpcds SCALE");
      System.exit(2);
    }
    Path data = Path.of(args[0]);
    Suite suite = Suite.valueOf(args[1].toUpperCase(Locale.ROOT));
    try (DuckDbOracle oracle = new DuckDbOracle();
        DuckDBConnection connection = DuckDb.open(Map.of())) {
      GenerateData.load(connection, suite, data, Double.parseDouble(args[2]));
      Planner planner = new Planner(new SqlReader(oracle), connection);
      double originalTotal = 0;
      double writtenTotal = 0;
      System.out.printf("%-8s %9s %9s %6s%n", "query", "original", "written", "ratio");
      for (Map.Entry<String, String> query : suite.queries(data).entrySet()) {
        WrittenSql sql = SqlWriter.duckDb().query(planner.plan(query.getValue()));
        double original = Double.MAX_VALUE;
        double written = Double.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
          original = Math.min(original, millis(connection, query.getValue()));
          written = Math.min(written, millis(connection, sql));
        }
        print(query.getKey(), original, written);
        originalTotal += original;
        writtenTotal += written;
      }
      print("total", originalTotal, writtenTotal);
    }
  }

  private static double millis(Connection connection, WrittenSql query) throws SQLException {
    long start = System.nanoTime();
    QuerySession.query(connection, query, Answer::new);
    return (System.nanoTime() - start) / 1e6;
  }

  private static double millis(Connection connection, String sql) throws SQLException {
    long start = System.nanoTime();
    Answer.of(connection, sql);
    return (System.nanoTime() - start) / 1e6;
  }

  private static void print(String name, double original, double written) {
    System.out.printf(
        Locale.ROOT, "%-8s %9.1f %9.1f %6.2f%n", name, original, written, written / original);
  }
}
