package dev.surety.benchmarks.data;

import dev.surety.core.plan.Names;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** Adds rows of text to a table, in batches that DuckDB casts to the table's types. */
public final class TableLoader implements AutoCloseable {
  private static final int BATCH_ROWS = 200_000;
  private static final String BATCH = "text_batch";

  private final DuckDBConnection connection;
  private final String table;
  private final DuckDBAppender appender;
  private int pending;

  public TableLoader(DuckDBConnection connection, String table) throws SQLException {
    this.connection = connection;
    this.table = Names.quote(table);
    execute(
        "CREATE TABLE " + BATCH + " AS SELECT COLUMNS(*)::VARCHAR FROM " + this.table + " LIMIT 0");
    this.appender = connection.createAppender(BATCH);
  }

  /** Adds one row, in which null is NULL. */
  public void add(List<String> row) throws SQLException {
    appender.beginRow();
    for (String cell : row) {
      appender.append(cell);
    }
    appender.endRow();
    if (++pending == BATCH_ROWS) {
      flush();
    }
  }

  @Override
  public void close() throws SQLException {
    flush();
    appender.close();
    execute("DROP TABLE " + BATCH);
  }

  private void flush() throws SQLException {
    appender.flush();
    execute("INSERT INTO " + table + " FROM " + BATCH + "; TRUNCATE " + BATCH);
    pending = 0;
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
