package dev.surety.duckdb.parse;

import dev.surety.duckdb.DuckDb;
import dev.surety.sql.bind.Oracle;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import javax.annotation.Nullable;

/** Answers from one sandboxed DuckDB, which is opened at the first question. */
public final class DuckDbOracle implements Oracle {
  @Nullable private Connection connection;
  private boolean closed;

  @Override
  public synchronized List<List<String>> ask(List<String> setup, String query, String... parameters)
      throws Refusal {
    Connection open = connection();
    try {
      if (setup.isEmpty()) {
        return Queries.rows(open, query, parameters);
      }
      Queries.run(open, "BEGIN");
      try {
        for (String statement : setup) {
          Queries.run(open, statement);
        }
        return Queries.rows(open, query, parameters);
      } finally {
        Queries.run(open, "ROLLBACK");
      }
    } catch (SQLException e) {
      // An error of DuckDB's own may leave the database unusable for every later question.
      if (String.valueOf(e.getMessage()).matches("(?s).*(FATAL|INTERNAL) Error.*")) {
        disconnect();
      }
      throw new Refusal(String.valueOf(e.getMessage()), e);
    }
  }

  private Connection connection() {
    if (closed) {
      throw new IllegalStateException("the oracle is closed");
    }
    if (connection == null) {
      try {
        connection = DuckDb.openSandbox();
      } catch (SQLException e) {
        throw new IllegalStateException("DuckDB does not start", e);
      }
    }
    return connection;
  }

  @Override
  public synchronized void close() {
    closed = true;
    disconnect();
  }

  private void disconnect() {
    Connection open = connection;
    connection = null;
    try {
      if (open != null) {
        open.close();
      }
    } catch (SQLException e) {
      throw new IllegalStateException("DuckDB does not close", e);
    }
  }
}
