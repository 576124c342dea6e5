package dev.surety.duckdb.run;

import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Names;
import dev.surety.duckdb.source.DuckDbFailure;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.duckdb.DuckDBResultSet;

/**
 * A result's rows on their way out as Arrow, on a connection of their own. The driver finds Arrow
 * by reflection, so this needs none of its classes.
 */
public final class ArrowExport implements AutoCloseable {
  private static final int BATCH_ROWS = 65_536;

  private final Connection connection;
  private final Object reader;

  private ArrowExport(Connection connection, Object reader) {
    this.connection = connection;
    this.reader = reader;
  }

  /**
   * @param allocator Arrow's {@code BufferAllocator}
   * @throws RunException if a value does not fit its Arrow type
   */
  public static ArrowExport start(DuckDbResult result, Object allocator) {
    try {
      Connection connection = result.connect();
      try {
        List<String> cells = new ArrayList<>();
        for (Column column : result.columns()) {
          cells.add(cell(column, result.table(), connection));
        }
        ResultSet rows =
            connection
                .createStatement()
                .executeQuery("SELECT " + String.join(", ", cells) + " FROM " + result.table());
        return new ArrowExport(
            connection,
            rows.unwrap(DuckDBResultSet.class).arrowExportStream(allocator, BATCH_ROWS));
      } catch (SQLException | RuntimeException e) {
        connection.close();
        throw e;
      }
    } catch (SQLException e) {
      throw Failures.explain("exporting the rows", DuckDbFailure.of(e));
    }
  }

  private static String cell(Column column, String table, Connection connection)
      throws SQLException {
    ArrowCell cell = new ArrowCell(column);
    Optional<String> misfits = cell.misfits();
    if (misfits.isPresent()) {
      try (Statement statement = connection.createStatement();
          ResultSet found =
              statement.executeQuery(
                  String.format(
                      "SELECT CAST(%s AS VARCHAR) FROM %s WHERE %s LIMIT 1",
                      Names.quote(column.name()), table, misfits.get()))) {
        if (found.next()) {
          throw new RunException(
              RunException.Kind.UNSUPPORTED,
              String.format(
                  "%s has the value %s, which does not fit Arrow's type for %s; cast the column to VARCHAR",
                  column, found.getString(1), column.type()));
        }
      }
    }
    return cell.select();
  }

  /** The {@code ArrowReader}, to be closed before this is. It may end early without an error. */
  public Object reader() {
    return reader;
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw Failures.explain("exporting the rows", DuckDbFailure.of(e));
    }
  }
}
