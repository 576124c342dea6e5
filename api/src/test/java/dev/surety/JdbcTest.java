package dev.surety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.surety.core.plan.Lists;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import javax.sql.DataSource;
import org.duckdb.DuckDBConnection;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JdbcTest {
  private final Connection connection = DriverManager.getConnection("jdbc:duckdb:");

  JdbcTest() throws SQLException {}

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private static DataSource pool(Callable<Connection> connections) {
    return (DataSource)
        Proxy.newProxyInstance(
            JdbcTest.class.getClassLoader(),
            new Class<?>[] {DataSource.class},
            (proxy, method, arguments) -> connections.call());
  }

  @Test
  void takesTypesFromTheDriverAndValuesUnchanged() throws SQLException {
    List<List<String>> cells =
        List.of(
            List.of("BOOLEAN", "true"),
            List.of("UTINYINT", "255"),
            List.of("UBIGINT", "18446744073709551615"),
            List.of("HUGEINT", "-170141183460469231731687303715884105728"),
            List.of("DECIMAL(38,2)", "1.50"),
            List.of("FLOAT", "0.1"),
            List.of("DOUBLE", "-0.0"),
            List.of("DOUBLE", "nan"),
            List.of("VARCHAR", ""),
            List.of("DATE", "1582-10-10"),
            List.of("TIMESTAMP", "2022-03-13 02:30:00.000001"),
            List.of("TIMESTAMP WITH TIME ZONE", "2022-11-06 06:30:00+00"),
            List.of("TIMESTAMP WITH TIME ZONE", "1700-01-01 00:00:00+00"),
            List.of("TIME", "24:00:00"),
            List.of("INTERVAL", "1 month 00:00:01"),
            List.of("BLOB", "\\xFF"),
            List.of("BIT", "101"),
            List.of("VARCHAR[]", "['a,b', NULL]"),
            List.of("STRUCT(a INTEGER)", "{'a': 1}"));
    execute("SET TimeZone = 'America/New_York'");
    String row =
        String.join(
            ", ",
            Lists.map(
                cells,
                cell ->
                    String.format(
                        "$$%s$$::%s AS c%s", cell.get(1), cell.get(0), cells.indexOf(cell))));
    Node node =
        Sources.jdbc("t", connection, "SELECT " + row + " UNION ALL BY NAME SELECT NULL AS c0;");

    assertThat(Lists.map(node.columns(), ColumnReport::type))
        .isEqualTo(Lists.map(cells, cell -> cell.get(0)));
    try (Result result = node.run()) {
      assertThat(result.text())
          .containsExactlyInAnyOrder(
              Lists.map(cells, cell -> cell.get(1)), Collections.nCopies(cells.size(), null));
    }
  }

  @Test
  void eachRunExecutesTheQueryOnce() throws SQLException {
    execute("CREATE SEQUENCE s");
    Node node = Sources.jdbc("t", connection, "SELECT nextval('s') AS n").requires("n > 0");

    assertThat(node.rows()).hasToString("[{n=1}]");
    assertThat(node.rows()).hasToString("[{n=2}]");
    assertThat(connection.isClosed()).isFalse();
  }

  @Test
  void declaredTypesMustHoldEveryValue() {
    String query = "FROM (VALUES ('x', 1.0), ('y', 1.5)) t(note, n)";

    assertThat(Sources.jdbc("t", connection, query, Schema.of("n DOUBLE")).rows())
        .hasToString("[{n=1.0}, {n=1.5}]");
    assertThatThrownBy(Sources.jdbc("t", connection, query, Schema.of("n INT"))::run)
        .isInstanceOf(PreconditionException.class)
        .hasMessageContaining("t, row 2: n is \"1.5\"");
    assertThatThrownBy(Sources.jdbc("t", connection, query, Schema.of("notes VARCHAR"))::run)
        .hasMessageContaining("did you mean note");
    assertThatThrownBy(() -> Sources.jdbc("t", connection, "SELECT 1 AS a, 2 AS A"))
        .hasMessageContaining("more than one column");
  }

  @Test
  void givesEachConnectionBackToItsPool() throws SQLException {
    List<Connection> taken = new ArrayList<>();
    DataSource pool =
        pool(
            () -> {
              taken.add(connection.unwrap(DuckDBConnection.class).duplicate());
              return taken.get(taken.size() - 1);
            });

    assertThat(Sources.jdbc("t", pool, "SELECT 1 AS n").rows()).hasSize(1);
    assertThatThrownBy(Sources.jdbc("t", pool, "SELECT 1.5 AS n", Schema.of("n INT"))::run)
        .isInstanceOf(PreconditionException.class);
    assertThat(taken).hasSize(3);
    for (Connection each : taken) {
      assertThat(each.isClosed()).isTrue();
    }
  }

  @Test
  void theDriversWordsNeverReachAMessage(@TempDir Path folder) {
    DataSource broken =
        pool(() -> DriverManager.getConnection("jdbc:duckdb:" + folder.resolve("hunter2/none.db")));

    for (Node node :
        List.of(
            Sources.jdbc("t", broken, "SELECT 1 AS n", Schema.of("n INT")),
            Sources.jdbc("t", connection, "SELECT 'hunter2'::INT AS n", Schema.of("n INT")))) {
      Throwable failure = catchThrowable(node::run);
      StringWriter trace = new StringWriter();
      failure.printStackTrace(new PrintWriter(trace));

      assertThat(failure).isInstanceOf(BadInputException.class);
      assertThat(trace.toString())
          .contains("failed with java.sql.SQLException")
          .doesNotContain("hunter2");
    }
  }

  @Test
  void refusesAConnectionThatCouldLoseRows() throws SQLException {
    execute("SET jdbc_stream_results = true");

    assertThatThrownBy(Sources.jdbc("t", connection, "SELECT 1 AS n")::run)
        .hasMessageContaining("jdbc_stream_results");
  }
}
