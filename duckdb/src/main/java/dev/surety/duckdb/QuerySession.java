package dev.surety.duckdb;

import dev.surety.core.plan.LiteralText;
import dev.surety.sql.write.WrittenSql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;

/**
 * A connection that is, until this is closed, set up as a written query needs: its settings are
 * applied and its stages computed. Meanwhile any statement may contain the query's text.
 *
 * <p>DuckDB's list of disabled optimizers belongs to the database, not to the connection, so one
 * database can have only one session at a time.
 */
public final class QuerySession implements AutoCloseable {
  private final Connection connection;
  private final Deque<String> undo = new ArrayDeque<>();

  private QuerySession(Connection connection) {
    this.connection = connection;
  }

  /** Sets the connection up. If that fails, as when a stage raises, it is left as it was. */
  public static QuerySession open(Connection connection, WrittenSql query) throws SQLException {
    QuerySession session = new QuerySession(connection);
    try {
      for (Map.Entry<String, String> setting : query.settings().entrySet()) {
        session.set(setting.getKey(), setting.getValue());
      }
      for (WrittenSql.Stage stage : query.stages()) {
        session.execute(stage.create());
        session.undo.push(stage.drop());
      }
    } catch (SQLException failure) {
      try {
        session.close();
      } catch (SQLException also) {
        failure.addSuppressed(also);
      }
      throw failure;
    }
    return session;
  }

  /** Runs a query, and returns what {@code reader} makes of its rows. */
  public static <T> T query(Connection connection, WrittenSql query, Reader<T> reader)
      throws SQLException {
    try (QuerySession session = open(connection, query);
        Statement statement = session.connection.createStatement();
        ResultSet rows = statement.executeQuery(query.sql())) {
      return reader.read(rows);
    }
  }

  /** Runs a statement whose result is not needed, such as a COPY of the query. */
  public void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Drops the stages and restores the settings. */
  @Override
  public void close() throws SQLException {
    while (!undo.isEmpty()) {
      execute(undo.pop());
    }
  }

  private void set(String name, String value) throws SQLException {
    String before;
    try (Statement statement = connection.createStatement();
        ResultSet row =
            statement.executeQuery("SELECT current_setting(" + LiteralText.quote(name) + ")")) {
      row.next();
      before = row.getString(1);
    }
    if (!value.equals(before)) {
      execute(WrittenSql.set(name, value));
      undo.push(WrittenSql.set(name, before));
    }
  }

  /** Turns the rows of a query into a value. */
  @FunctionalInterface
  public interface Reader<T> {
    T read(ResultSet rows) throws SQLException;
  }
}
