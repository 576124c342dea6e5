package dev.surety.duckdb.source;

import dev.surety.core.contract.Source;
import dev.surety.core.engine.Loaded;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Type;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import javax.sql.DataSource;

/**
 * The rows of a query on a JDBC connection, which each run executes once.
 *
 * <p>A driver's message may quote the URL, the query or a password in any form. So neither it nor
 * its exception is passed on: a failure is told by its class, SQLSTATE and code.
 */
public final class JdbcSource implements SourceData {
  private static final int FETCH_SIZE = 10_000;

  private final Callable<Connection> connections;
  private final boolean closes;
  private final String query;

  private JdbcSource(Callable<Connection> connections, boolean closes, String query) {
    this.connections = connections;
    this.closes = closes;
    this.query = query;
  }

  /** On a connection that stays the caller's, in whatever transaction it has. */
  public static JdbcSource on(Connection connection, String query) {
    return new JdbcSource(() -> connection, false, query);
  }

  /** On a connection that is taken for each use, and closed after it. */
  public static JdbcSource on(DataSource pool, String query) {
    return new JdbcSource(pool::getConnection, true, query);
  }

  /**
   * The columns as the driver describes them. The query is prepared, but not executed.
   *
   * @throws RunException if the driver fails, or a type has no exact counterpart
   */
  public List<Column> columns(String label) {
    return connected(
        label,
        connection -> {
          boolean ofDuckDb = isDuckDb(connection);
          List<Column> columns = new ArrayList<>();
          Set<String> names = new HashSet<>();
          for (JdbcColumn column : describe(label, connection)) {
            if (!names.add(Names.fold(column.name()))) {
              throw badInput(label, "there is more than one column named " + column.name());
            }
            Type type =
                column
                    .type(ofDuckDb)
                    .orElseThrow(
                        () ->
                            badInput(
                                label,
                                "no type is known to hold "
                                    + column
                                    + " exactly; declare the columns"));
            columns.add(new Column(column.name(), type));
          }
          return columns;
        });
  }

  private List<JdbcColumn> describe(String label, Connection connection) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(query)) {
      ResultSetMetaData metadata = statement.getMetaData();
      if (metadata == null) {
        throw badInput(label, "the driver does not tell the query's columns; declare them");
      }
      return JdbcColumn.all(metadata);
    }
  }

  @Override
  public Loaded copy(Source source, Set<Column> needed, TempDatabase database, String target) {
    String label = source.table().name();
    return connected(
        label,
        connection -> {
          try (PreparedStatement statement =
              connection.prepareStatement(
                  isDuckDb(connection) ? forDuckDb(label, connection) : query)) {
            statement.setFetchSize(FETCH_SIZE);
            try (ResultSet rows = statement.executeQuery()) {
              return load(rows, source, database, target);
            }
          }
        });
  }

  private static Loaded load(ResultSet rows, Source source, TempDatabase database, String target)
      throws SQLException {
    List<JdbcColumn> own = JdbcColumn.all(rows.getMetaData());
    try (RowLoader loader = new RowLoader(Lists.map(own, JdbcColumn::name), source, database)) {
      List<JdbcColumn> bound = Lists.map(loader.places(), own::get);
      while (rows.next()) {
        List<Object> row = new ArrayList<>(bound.size());
        for (JdbcColumn column : bound) {
          row.add(column.read(rows));
        }
        loader.add(row);
      }
      return loader.finish(target);
    }
  }

  private static boolean isDuckDb(Connection connection) throws SQLException {
    return "DuckDB".equals(connection.getMetaData().getDatabaseProductName());
  }

  /** The query in a form whose rows DuckDB's driver hands over whole and unchanged. */
  private String forDuckDb(String label, Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet streams =
            statement.executeQuery(
                "FROM duckdb_settings() WHERE name = 'jdbc_stream_results' AND value = 'true'")) {
      if (streams.next()) {
        throw badInput(
            label,
            "with jdbc_stream_results, DuckDB's driver ends a failed query as if it were complete; turn that off");
      }
    }
    List<String> cells = Lists.map(describe(label, connection), JdbcColumn::selectInDuckDb);
    return "SELECT " + String.join(", ", cells) + " FROM query(" + LiteralText.quote(query) + ")";
  }

  private <T> T connected(String label, Use<T> use) {
    String step = "connecting";
    try {
      Connection connection = connections.call();
      step = "the query";
      try (Connection owned = closes ? connection : null) {
        return use.apply(connection);
      }
    } catch (RunException e) {
      // A failure to close would ride along as a suppressed exception.
      throw e.breaches().isEmpty()
          ? new RunException(e.kind(), String.valueOf(e.getMessage()))
          : new RunException(e.breaches());
    } catch (DuckDbFailure e) {
      throw new RunException(RunException.Kind.RAISED, label + ": " + e.getMessage());
    } catch (Exception e) {
      throw badInput(
          label,
          step
              + " failed with "
              + identify(e)
              + "; the driver's message is left out, since it may hold credentials");
    }
  }

  private static String identify(Exception failure) {
    String text = failure.getClass().getName();
    if (failure instanceof SQLException) {
      SQLException error = (SQLException) failure;
      String state = String.valueOf(error.getSQLState());
      text += state.matches("[0-9A-Z]{5}") ? ", SQLSTATE " + state : "";
      text += error.getErrorCode() == 0 ? "" : ", code " + error.getErrorCode();
    }
    return text;
  }

  private static RunException badInput(String label, String cause) {
    return new RunException(RunException.Kind.BAD_INPUT, label + ": " + cause);
  }

  private interface Use<T> {
    T apply(Connection connection) throws SQLException;
  }
}
