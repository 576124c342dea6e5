package dev.surety.duckdb.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.surety.core.plan.PlanException;
import dev.surety.duckdb.Sql;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Text that has no plan gets a stable code, at the place of the fault. */
class RefusalTest {
  private static final Sql SQL = Sql.tables("orders(id BIGINT, qty INT)", "raw.events(id BIGINT)");
  private static Twin twin;

  @BeforeAll
  static void open() throws SQLException {
    twin = new Twin();
  }

  @AfterAll
  static void close() throws SQLException {
    twin.close();
  }

  static List<String> cases() {
    return Twin.lines("refused.sql");
  }

  @ParameterizedTest
  @MethodSource("cases")
  void hasItsCodeAndPosition(String line) {
    String code = line.substring(0, line.indexOf(' '));
    String marked = line.substring(code.length() + 1);
    String sql = marked.replace("^", "");
    PlanException error = catchThrowableOfType(() -> twin.bind(sql), PlanException.class);
    assertThat(error).as(sql).isNotNull();
    assertThat(error.code() + " at " + error.position())
        .as("%s: %s", sql, error.getMessage())
        .isEqualTo(code + " at " + marked.indexOf('^'));
    if (code.equals(PlanException.UNSUPPORTED) && !sql.startsWith("PIVOT")) {
      assertThat(twin.runs(sql)).as(sql).isTrue();
    }
  }

  @Test
  void typesThatDoNotMixAreBlamedOnNoOperatorThatTheQueryLacks() {
    PlanException error =
        catchThrowableOfType(
            () -> twin.bind("SELECT s IN (SELECT id FROM u) FROM t"), PlanException.class);
    assertThat(error.getMessage()).contains("VARCHAR and INTEGER").doesNotContain("COALESCE");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SELECT qyt FROM orders | qty",
        "SELECT o.qyt FROM orders o | o.qty",
        "SELECT qty + 1 AS more FROM orders WHERE mor > 1 | more",
        "SELECT 1 FROM ordrs | orders",
        "SELECT 1 FROM events | raw.events",
        "WITH recent AS (SELECT 1) SELECT 1 FROM recnt | recent",
        "SELECT qty::BIGNIT FROM orders | BIGINT",
        "SELECT abss(qty) FROM orders | abs"
      })
  void suggestsTheNearestName(String sql, String meant) {
    assertThat(catchThrowableOfType(() -> SQL.query(sql), PlanException.class).help())
        .isEqualTo("did you mean " + meant + "?");
  }
}
