package dev.surety.benchmarks.equivalence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.benchmarks.equivalence.Comparison.Outcome;
import dev.surety.duckdb.DuckDb;
import dev.surety.duckdb.parse.DuckDbOracle;
import dev.surety.sql.bind.SqlReader;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The comparison forgives ties and rounding, and nothing else. */
class ComparisonTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "FROM t | FROM t | IDENTICAL",
        "FROM t WHERE id > 9 | FROM t WHERE id < 0 | EMPTY",
        "FROM t ORDER BY id DESC | FROM t | EQUIVALENT",
        "FROM t ORDER BY id DESC | FROM t ORDER BY id | OTHER_ROWS",
        "SELECT id FROM t WHERE id <> 1 | SELECT id FROM t WHERE id <> 2 | OTHER_ROWS",
        "VALUES (1), (1), (2) | VALUES (1), (2), (2) | OTHER_ROWS",
        "VALUES (1), (3) | SELECT id FROM t ORDER BY k LIMIT 2 | EQUIVALENT",
        "VALUES (1), (4) | SELECT id FROM t ORDER BY k LIMIT 2 | OTHER_ROWS",
        "VALUES (3), (2) | SELECT id FROM t ORDER BY k LIMIT 2 OFFSET 1 | EQUIVALENT",
        "VALUES (2), (2) | SELECT id FROM t ORDER BY k LIMIT 2 OFFSET 1 | OTHER_ROWS",
        "SELECT 0.1e0 + 0.2e0 | SELECT 0.3e0 | EQUIVALENT",
        "SELECT 0.3000001e0 | SELECT 0.3e0 | OTHER_ROWS",
        "SELECT 1::BIGINT | SELECT 1 | OTHER_TYPES"
      })
  void judges(String text, String planned, Outcome expected) throws SQLException {
    try (DuckDbOracle oracle = new DuckDbOracle();
        Connection connection = DuckDb.openSandbox();
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE t AS FROM (VALUES (1, 1), (2, 2), (3, 2), (4, 3)) v(id, k)");
      Planner planner = new Planner(new SqlReader(oracle), connection);
      assertThat(new Comparison(connection).compare(text, planner.plan(planned)))
          .isEqualTo(expected);
    }
  }
}
