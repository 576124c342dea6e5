package dev.surety.internal.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.dsl.Frame;
import dev.surety.duckdb.DuckDb;
import dev.surety.duckdb.QuerySession;
import dev.surety.duckdb.parse.DeclaredTable;
import dev.surety.duckdb.parse.SchemaFile;
import dev.surety.sql.bind.Environment;
import dev.surety.sql.write.SqlWriter;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Small tables, as frames and in a database that runs both their plans and plain SQL. */
final class Tables implements AutoCloseable {
  private static final String SCHEMA =
      "CREATE TABLE t (id INTEGER, k INTEGER, n BIGINT, p DECIMAL(9,2), x DOUBLE, s VARCHAR, d DATE);"
          + "CREATE TABLE u (id INTEGER, k SMALLINT, label VARCHAR, d DATE);"
          + "CREATE TABLE odd (\"a.b\" INTEGER, \"x\"\"; --\" VARCHAR, \"select\" INTEGER);";
  private static final String ROWS =
      "INSERT INTO t VALUES (1, 1, 7, 1.25, 0.5, 'ab', '2022-01-31'), (2, 1, -7, 2.50, -1.5, 'Abc', '2022-02-15'),"
          + "(3, 2, 8, NULL, 4, ' it''s ', '2022-02-16'), (4, NULL, NULL, 0.05, NULL, NULL, NULL),"
          + "(5, 3, -8, 2.50, 9, 'ab', '2021-12-01'), (6, 1, 7, 4.00, 2, 'b%', '2022-03-01');"
          + "INSERT INTO u VALUES (1, 1, 'one', '2022-01-01'), (2, 1, 'uno', '2022-02-15'),"
          + "(7, 2, 'two', '2022-03-01'), (8, 9, 'nine', '2021-01-01'), (9, NULL, NULL, '2020-01-01');"
          + "INSERT INTO odd VALUES (1, 'v', 2);";

  static final Environment ENVIRONMENT =
      Environment.of(Lists.map(SchemaFile.read(SCHEMA), DeclaredTable::table))
          .withParam("least", Literal.of(Type.INTEGER, 7));
  static final Frame T = scan("t");
  static final Frame U = scan("u");
  static final Frame ODD = scan("odd");

  private final Connection connection;

  Tables() throws SQLException {
    connection = DuckDb.open(Map.of());
    try (Statement statement = connection.createStatement()) {
      statement.execute("SET TimeZone = 'UTC';" + SCHEMA + ROWS);
    }
  }

  static Table table(String name) {
    return ENVIRONMENT.find(name).orElseThrow();
  }

  private static Frame scan(String name) {
    return FrameAccess.scan(table(name), name, ENVIRONMENT);
  }

  /** The names and types, and then each row. */
  List<String> run(String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      return lines(rows);
    }
  }

  List<String> run(Frame frame) throws SQLException {
    Rel plan = FrameAccess.plan(frame).plan();
    assertThat(Lists.map(plan.columns(), Column::name)).isEqualTo(frame.columns());
    assertThat(Plans.outerColumns(plan)).isEmpty();
    assertIsTree(plan, new HashSet<>());
    return QuerySession.query(connection, SqlWriter.duckDb().query(plan), Tables::lines);
  }

  /** No node stands twice, and no column is made twice. */
  private static void assertIsTree(Rel node, Set<Object> seen) {
    assertThat(seen.add(node)).isTrue();
    List<Column> given = Lists.flatMap(node.inputs(), Rel::columns);
    assertThat(node.columns()).allMatch(column -> given.contains(column) || seen.add(column));
    if (node instanceof CteScan && seen.add(((CteScan) node).cte())) {
      assertIsTree(((CteScan) node).cte().plan(), seen);
    }
    node.inputs().forEach(input -> assertIsTree(input, seen));
    Lists.flatMap(node.expressions(), Plans::subqueries)
        .forEach(subquery -> assertIsTree(subquery.plan(), seen));
  }

  private static List<String> lines(ResultSet rows) throws SQLException {
    ResultSetMetaData columns = rows.getMetaData();
    List<String> header = new ArrayList<>();
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      header.add(columns.getColumnLabel(i) + " " + columns.getColumnTypeName(i));
    }
    List<String> lines = new ArrayList<>(List.of(header.toString()));
    while (rows.next()) {
      List<String> cells = new ArrayList<>();
      for (int i = 1; i <= header.size(); i++) {
        cells.add(rows.getString(i));
      }
      lines.add(cells.toString());
    }
    return lines;
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
