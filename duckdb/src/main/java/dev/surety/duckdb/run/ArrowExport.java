package dev.surety.duckdb.run;

import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.duckdb.source.DuckDbFailure;
import dev.surety.duckdb.source.TempDatabase;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.OptionalLong;
import org.duckdb.DuckDBResultSet;

/**
 * Rows on their way out as Arrow. The driver finds Arrow by reflection, so this needs none of its
 * classes: an allocator is a {@code BufferAllocator}, and the reader an {@code ArrowReader}.
 */
public final class ArrowExport implements AutoCloseable {
  private static final int BATCH_ROWS = 65_536;
  private static final String TASK = "exporting the rows";

  private final Object reader;
  private final OptionalLong count;
  private final Runnable release;

  private ArrowExport(ResultSet rows, Object allocator, OptionalLong count, Runnable release)
      throws SQLException {
    this.reader = rows.unwrap(DuckDBResultSet.class).arrowExportStream(allocator, BATCH_ROWS);
    this.count = count;
    this.release = release;
  }

  /**
   * Streams a stored result, on a connection of its own.
   *
   * @throws RunException if a value does not fit its Arrow type
   */
  public static ArrowExport of(DuckDbResult result, Object allocator) {
    List<ArrowCell> cells = Lists.map(result.columns(), ArrowCell::new);
    try {
      Connection connection = result.connect();
      try {
        Statement statement = connection.createStatement();
        for (ArrowCell cell : Lists.filter(cells, ArrowCell::mayRefuse)) {
          // An aggregate raises before its row, so the refusal cannot be lost in a stream.
          statement.execute(
              "SELECT count(COLUMNS(*)) FROM (" + select(List.of(cell), result.table()) + ")");
        }
        ResultSet rows = statement.executeQuery(select(cells, result.table()));
        return new ArrowExport(
            rows, allocator, OptionalLong.of(result.count()), () -> close(connection));
      } catch (SQLException | RuntimeException e) {
        connection.close();
        throw e;
      }
    } catch (SQLException e) {
      throw Failures.explain(TASK, ArrowCell.unlessRefusal(DuckDbFailure.of(e)));
    }
  }

  /**
   * Computes a query in full, in memory. {@link #of(ResultSet, Object, Runnable)} takes its rows.
   */
  static ResultSet compute(String query, List<Column> columns, TempDatabase database) {
    String names = String.join(", ", Lists.map(columns, column -> Names.quote(column.name())));
    try {
      return database.compute(
          select(Lists.map(columns, ArrowCell::new), "(" + query + ") result(" + names + ")"));
    } catch (DuckDbFailure e) {
      throw ArrowCell.unlessRefusal(e);
    }
  }

  /** Hands out rows that are computed already, and calls {@code release} at the end. */
  static ArrowExport of(ResultSet computed, Object allocator, Runnable release) {
    try {
      return new ArrowExport(computed, allocator, OptionalLong.empty(), release);
    } catch (SQLException e) {
      throw Failures.explain(TASK, DuckDbFailure.of(e));
    }
  }

  private static String select(List<ArrowCell> cells, String relation) {
    return "SELECT " + String.join(", ", Lists.map(cells, ArrowCell::select)) + " FROM " + relation;
  }

  /** The batches, to be closed before this is. */
  public Object reader() {
    return reader;
  }

  /** The number of rows, if they are streamed: the reader may then end early without an error. */
  public OptionalLong count() {
    return count;
  }

  @Override
  public void close() {
    release.run();
  }

  private static void close(Connection connection) {
    try {
      connection.close();
    } catch (SQLException e) {
      throw Failures.explain(TASK, DuckDbFailure.of(e));
    }
  }
}
