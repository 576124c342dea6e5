package dev.surety.duckdb.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Rel;
import dev.surety.duckdb.DuckDb;
import dev.surety.duckdb.Sql;
import dev.surety.sql.bind.Environment;
import dev.surety.sql.write.SqlWriter;
import dev.surety.sql.write.WrittenSql;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The same tables in a real DuckDB and in an environment, to compare a query with its plan. */
final class Twin implements AutoCloseable {
  private final Connection connection;
  private final Environment environment;

  Twin() throws SQLException {
    connection = DuckDb.open(Map.of("threads", "1"));
    try (Statement statement = connection.createStatement()) {
      statement.execute("SET TimeZone = 'UTC';" + String.join("\n", lines("tables.sql")));
    }
    environment = Environment.of(Lists.map(Catalog.read(connection), DeclaredTable::table));
    // The writer takes a qualified name as one name.
    Queries.run(connection, "CREATE VIEW \"raw.t\" AS FROM raw.t");
  }

  /** The lines of a resource, without its comments. */
  static List<String> lines(String resource) {
    try (InputStream in = Objects.requireNonNull(Twin.class.getResourceAsStream(resource))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> !line.startsWith("--"))
          .collect(Collectors.toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Rel bind(String sql) {
    return Sql.READER.bind(Sql.READER.parse(sql), environment);
  }

  /** Whether DuckDB runs a query without an error. */
  boolean runs(String sql) {
    try {
      Queries.rows(connection, sql);
      return true;
    } catch (SQLException e) {
      return false;
    }
  }

  boolean planRuns(String sql) {
    return runs(SqlWriter.duckDb().query(bind(sql)).sql());
  }

  /** Whether a valid query has a plan. It must not be called a mistake. */
  boolean reads(String sql) {
    try {
      bind(sql);
      return true;
    } catch (PlanException e) {
      assertThat(e.code()).as(sql).isEqualTo(PlanException.UNSUPPORTED);
      return false;
    }
  }

  /** The plan is well-formed, and has the names, types and rows that DuckDB gives for the text. */
  void assertAgrees(String sql) throws SQLException {
    Rel plan = bind(sql);
    Invariants.check(plan);
    List<String> columns = describe("FROM (" + sql + ")");
    assertThat(Lists.<Column, String>map(plan.columns(), each -> each.name() + " " + each.type()))
        .as(sql)
        .isEqualTo(columns);
    WrittenSql written = SqlWriter.duckDb().query(plan);
    assertThat(describe(written.sql())).as(sql).isEqualTo(columns);
    assertThat(rows(written.sql())).as(sql).isEqualTo(rows(sql));
  }

  private List<String> describe(String sql) throws SQLException {
    return Lists.map(
        Queries.rows(connection, "DESCRIBE " + sql), row -> row.get(0) + " " + row.get(1));
  }

  private List<String> rows(String sql) throws SQLException {
    return Queries.rows(connection, "SELECT COLUMNS(*)::VARCHAR FROM (" + sql + ")").stream()
        .map(Object::toString)
        .sorted()
        .collect(Collectors.toList());
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
