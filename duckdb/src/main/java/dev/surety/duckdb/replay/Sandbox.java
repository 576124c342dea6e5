package dev.surety.duckdb.replay;

import dev.surety.core.refute.Outcome;
import dev.surety.core.refute.Replay;
import dev.surety.duckdb.DuckDb;
import dev.surety.sql.write.WrittenSql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBScalarFunction;
import org.duckdb.DuckDBScalarFunctionBuilder;
import org.duckdb.DuckDBWritableVector;

/** A database with two functions of its own: one hands in rows, and one takes out marks. */
final class Sandbox {
  /** The function that gives the JSON of a table by its number. */
  static final String ROWS = "surety_rows";

  /** The last resort against a plan that runs away. The search bounds its plans long before. */
  private static final int TIMEOUT_SECONDS = 20;

  private static final String MEMORY_LIMIT = "400MB";

  /** The errors that a value causes. Any other is about the statement or the database. */
  private static final Pattern RAISED =
      Pattern.compile("(Invalid Input|Conversion|Out of Range|Divide by Zero|Decimal) Error");

  /** How DuckDB's driver begins the message of an error that it finds after the query began. */
  private static final Pattern PENDING =
      Pattern.compile("^.*unsuccessful or closed pending query result\\s+Error: ");

  private static final Pattern CHANCE = Pattern.compile("random|uuid|USING SAMPLE");

  private final Connection connection;
  private final Map<Integer, Set<Integer>> marks = new HashMap<>();
  private List<String> tables = List.of();
  private String timeZone = "";
  private boolean usable = true;

  Sandbox() throws SQLException {
    connection = DuckDb.openSandbox();
    try {
      configure();
    } catch (SQLException e) {
      close();
      throw e;
    }
  }

  private void configure() throws SQLException {
    execute(WrittenSql.set("memory_limit", MEMORY_LIMIT));
    // Optimizers drop the faults of unread columns, and cost more than they save on a few rows.
    // But without this one, every comma join and correlated subquery is a product.
    execute(
        "SET VARIABLE others = (SELECT string_agg(name, ',') FROM duckdb_optimizers()"
            + " WHERE name <> 'filter_pushdown');"
            + " SET disabled_optimizers = getvariable('others')");
    register(ROWS, DuckDBColumnType.VARCHAR, this::handIn, 1);
    register(Replay.MARK, DuckDBColumnType.BOOLEAN, this::mark, 2);
  }

  private void register(String name, DuckDBColumnType result, DuckDBScalarFunction body, int arity)
      throws SQLException {
    try (DuckDBScalarFunctionBuilder function = DuckDBFunctions.scalarFunction()) {
      for (int i = 0; i < arity; i++) {
        function.withParameter(DuckDBColumnType.INTEGER);
      }
      function
          .withName(name)
          .withReturnType(result)
          .withVolatile()
          .withVectorizedFunction(body)
          .register(connection);
    }
  }

  private void handIn(DuckDBDataChunkReader arguments, DuckDBWritableVector result) {
    for (long row = 0; row < arguments.rowCount(); row++) {
      result.setString(row, tables.get(arguments.vector(0).getInt(row)));
    }
  }

  private void mark(DuckDBDataChunkReader arguments, DuckDBWritableVector result) {
    DuckDBReadableVector kinds = arguments.vector(0);
    DuckDBReadableVector values = arguments.vector(1);
    for (long row = 0; row < arguments.rowCount(); row++) {
      if (!values.isNull(row)) {
        marks.computeIfAbsent(kinds.getInt(row), kind -> new HashSet<>()).add(values.getInt(row));
      }
      result.setBoolean(row, true);
    }
  }

  /** Runs {@code sql}, which holds the written query and has so many columns of text. */
  Outcome run(WrittenSql written, String sql, int width, List<String> json) throws SQLException {
    String zone = written.settings().getOrDefault("TimeZone", "UTC");
    Deque<WrittenSql.Stage> created = new ArrayDeque<>();
    tables = json;
    try {
      if (!zone.equals(timeZone)) {
        execute(WrittenSql.set("TimeZone", zone));
        timeZone = zone;
      }
      if (!written.stages().isEmpty() || CHANCE.matcher(sql).find()) {
        execute("SELECT setseed(0.5)");
      }
      for (WrittenSql.Stage stage : written.stages()) {
        execute(stage.create());
        created.push(stage);
      }
      return new Outcome(query(sql, width), marks);
    } catch (SQLException e) {
      String message = PENDING.matcher(String.valueOf(e.getMessage())).replaceFirst("");
      usable = !message.startsWith("INTERNAL") && !message.startsWith("FATAL");
      return RAISED.matcher(message).lookingAt() ? Outcome.RAISED : Outcome.FAILED;
    } finally {
      tables = List.of();
      marks.clear();
      while (usable && !created.isEmpty()) {
        execute(created.pop().drop());
      }
    }
  }

  /** False once DuckDB has met a fault of its own, after which it may refuse every statement. */
  boolean isUsable() {
    return usable;
  }

  private List<List<Optional<String>>> query(String sql, int width) throws SQLException {
    List<List<Optional<String>>> rows = new ArrayList<>();
    try (Statement statement = statement();
        ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        List<Optional<String>> row = new ArrayList<>(width);
        for (int column = 1; column <= width; column++) {
          row.add(Optional.ofNullable(result.getString(column)));
        }
        rows.add(row);
      }
    }
    return rows;
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = statement()) {
      statement.execute(sql);
    }
  }

  private Statement statement() throws SQLException {
    Statement statement = connection.createStatement();
    statement.setQueryTimeout(TIMEOUT_SECONDS);
    return statement;
  }

  void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new IllegalStateException("DuckDB cannot close its database: " + e.getMessage(), e);
    }
  }
}
