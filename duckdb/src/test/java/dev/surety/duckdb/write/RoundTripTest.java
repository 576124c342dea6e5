package dev.surety.duckdb.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.sql.write.WrittenSql;
import java.sql.SQLException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Reads a query, writes its plan, and has DuckDB run both texts. */
class RoundTripTest {
  private static final Pattern ENDS_IN_ORDER = Pattern.compile("ORDER BY ([^()]|\\(SELECT.*\\))*$");

  private static final Database DATABASE =
      new Database(
          "CREATE TABLE emp (id INT, name VARCHAR, dept INT, boss INT, salary DECIMAL(10,2),"
              + " score DOUBLE, tiny TINYINT, big BIGINT, hired DATE, tags INT[],"
              + " info STRUCT(a INT, b VARCHAR));"
              + "INSERT INTO emp VALUES"
              + " (1, 'Ann', 1, NULL, 30, 0.5, 100, 1, '2020-01-31', [1, 2], (1, 'x')),"
              + " (2, 'Bob', 1, 1, 10.5, 1.5, -7, 5000000000, '2020-06-01', [], (5, NULL)),"
              + " (3, 'A%', 2, 1, 20, NULL, 1, -3, '2021-03-15', NULL, NULL),"
              + " (4, NULL, NULL, 2, NULL, 0.25, NULL, NULL, NULL, [3, NULL], (4, 'y')),"
              + " (5, '12', 2, 3, 20, 2, 2, 2, '2021-12-31', [4], (0, ''));"
              + "CREATE TABLE dept (id INT, title VARCHAR);"
              + "INSERT INTO dept VALUES (1, 'Sales'), (2, NULL), (3, 'Legal');"
              + "CREATE TABLE odd AS SELECT 1 AS \"select\", 'it''s' AS \"a\"\"b\", 2 AS \"É x\"");

  @AfterAll
  static void close() throws SQLException {
    DATABASE.close();
  }

  static Stream<String> queries() {
    return Cases.read("round-trips.sql").flatMap(group -> group.statements().stream());
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("queries")
  void givesTheSameColumnsAndRows(String sql) throws SQLException {
    WrittenSql written = DATABASE.write(sql);
    Database.Result expected = DATABASE.run(sql);
    Database.Result actual = DATABASE.run(written);
    assertThat(actual.names()).isEqualTo(Lists.map(DATABASE.plan(sql).columns(), Column::name));
    assertThat(actual.types()).as("%s", written).isEqualTo(expected.types());
    assertThat(actual.sortedRows()).as("%s", written).isEqualTo(expected.sortedRows());
    if (ENDS_IN_ORDER.matcher(sql).find()) {
      assertThat(actual.rows()).as("%s", written).isEqualTo(expected.rows());
    }
  }
}
