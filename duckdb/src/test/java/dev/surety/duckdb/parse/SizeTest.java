package dev.surety.duckdb.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.surety.core.plan.Literal;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.duckdb.Sql;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Large queries give plans of their own size, and what is past the limits is refused. */
class SizeTest {
  private static final Sql SQL = Sql.tables("t(id BIGINT, a INT, s VARCHAR, ts TIMESTAMP)");

  private static String repeat(int count, String separator, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(separator));
  }

  private static String nest(int depth, String before, String core, String after) {
    return before.repeat(depth) + core + after.repeat(depth);
  }

  @Test
  void joinsFiftyTables() {
    Rel plan = SQL.query("FROM t " + repeat(49, " ", i -> "FULL JOIN t t" + i + " USING (id)"));
    assertThat(plan.columns()).hasSize(1 + 50 * 3);
  }

  @Test
  void readsTwoThousandColumns() {
    Sql wide = Sql.tables("w(" + repeat(2000, ", ", i -> "c" + i + " INT") + ")");
    String items = repeat(2000, ", ", i -> "c" + i + " + " + i);
    assertThat(wide.query("SELECT *, " + items + " FROM w GROUP BY ALL ORDER BY ALL").columns())
        .hasSize(4000);
    assertThat(wide.query("FROM w NATURAL JOIN w v").columns()).hasSize(2000);
  }

  @Test
  void foldsAListOfTenThousand() {
    String times = repeat(10_000, ", ", i -> "'" + (1000 + i / 2) + "-01-01 00:00:0" + i % 2 + "'");
    for (String list :
        List.of("id IN (" + repeat(10_000, ", ", i -> "" + i * 7) + ")", "ts IN (" + times + ")")) {
      assertThat(SQL.expression("t", list).operands())
          .filteredOn(Literal.class::isInstance)
          .hasSize(10_000);
    }
  }

  @Test
  void sharesCtesThatDouble() {
    String ctes =
        repeat(30, ", ", i -> "c" + (i + 1) + " AS (FROM c" + i + " UNION ALL FROM c" + i + ")");
    assertThat(Plans.nodes(SQL.query("WITH c0 AS (FROM t), " + ctes + " FROM c30")))
        .hasSizeLessThan(200);
  }

  @Test
  void stacksAliasesThatDouble() {
    String items = repeat(60, ", ", i -> "x" + i + " + x" + i + " AS x" + (i + 1));
    assertThat(Plans.nodes(SQL.query("SELECT a AS x0, " + items + " FROM t"))).hasSizeLessThan(70);
    assertThat(Plans.nodes(SQL.query("SELECT 1 AS x0, " + items + " FROM t"))).hasSizeLessThan(70);
  }

  @Test
  void readsUpToTheLimits() {
    assertThat(SQL.query("SELECT " + repeat(500, " + ", i -> "a") + " AS z FROM t").columns())
        .hasSize(1);
    assertThat(SQL.query(nest(150, "FROM (", "FROM t", ")")).columns()).hasSize(4);
    assertThat(SQL.query(repeat(2000, " UNION ALL ", i -> "SELECT " + i + " AS z")).columns())
        .hasSize(1);
  }

  static Stream<String> oversized() {
    String doubling = repeat(40, ", ", i -> "x" + i + " + x" + i + " AS x" + (i + 1));
    return Stream.of(
        "SELECT 1" + " ".repeat(2_000_000),
        "SELECT " + nest(5000, "(", "1", ")"),
        nest(900, "FROM (", "FROM t", ")"),
        "SELECT " + repeat(990, " + ", i -> "a") + " FROM t",
        "SELECT " + repeat(50_000, " + ", i -> "a") + " FROM t",
        "SELECT " + "NOT ".repeat(50_000) + "true",
        "SELECT a" + "::INT".repeat(50_000) + " FROM t",
        "SELECT NULL::INT" + "[]".repeat(50_000),
        "SELECT s" + "[1]".repeat(50_000) + " FROM t",
        "SELECT " + nest(5000, "CASE WHEN true THEN ", "1", " END"),
        "SELECT " + nest(40, "CASE ", "a", " WHEN 1 THEN 2 WHEN 2 THEN 1 END") + " FROM t",
        "SELECT " + nest(40, "nullif(", "a", ", 0.5)") + " FROM t",
        "SELECT " + nest(40, "fmod(", "a", ", 2)") + " FROM t",
        "SELECT a AS x0, " + doubling + " FROM t WHERE x40 > 0",
        "SELECT a AS x0, " + doubling + " FROM t LIMIT 5%",
        "FROM " + repeat(20_000, ", ", i -> "t t" + i),
        "FROM t " + repeat(20_000, " ", i -> "JOIN t t" + i + " ON true"),
        repeat(20_000, " EXCEPT ", i -> "SELECT 1"),
        "WITH c0 AS (FROM t), "
            + repeat(5000, ", ", i -> "c" + (i + 1) + " AS (FROM c" + i + ")")
            + " FROM c5000");
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("oversized")
  void refusesWhatIsTooLarge(String sql) {
    assertThat(catchThrowableOfType(() -> SQL.query(sql), PlanException.class).code())
        .isEqualTo("too_large");
  }
}
