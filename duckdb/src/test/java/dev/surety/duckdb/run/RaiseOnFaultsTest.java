package dev.surety.duckdb.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.rewrite.RaiseOnFaults;
import dev.surety.duckdb.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RaiseOnFaultsTest {
  private static final Sql SQL =
      Sql.tables("t(id INT, a INT, b INT, x DOUBLE, y DOUBLE, d DECIMAL(38,0))");
  private static final String ROWS =
      "VALUES (1, 6, 3, 1e308, 'inf'::DOUBLE, 5), (2, 6, 0, 1e308, '-inf'::DOUBLE, '"
          + "9".repeat(38)
          + "'::DECIMAL(38,0)),"
          + " (3, 2147483647, 1, 1, 'nan'::DOUBLE, 0), (4, NULL, 0, NULL, 1, NULL)";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "SELECT a // b FROM t | division_by_zero: a // b",
        "SELECT 1 + (a % b) / 2 FROM t | division_by_zero: a % b",
        "SELECT id FROM t WHERE b <> 0 AND a / b > 1 | division_by_zero: a / b",
        "SELECT id FROM t WHERE a + 1 > 5 | overflow: a + 1",
        "SELECT x * 10 FROM t | overflow: x * 10",
        "SELECT y - y FROM t | overflow: y - y",
        "SELECT id FROM t ORDER BY a // b | division_by_zero: a // b",
        "SELECT count(*) FROM t GROUP BY a // b | division_by_zero: a // b",
        "SELECT max(a // b) FILTER (WHERE b <> 0) FROM t | division_by_zero: a // b",
        "SELECT max(1 // 0) FROM t | division_by_zero: 1 // 0",
        "SELECT l.id FROM t l JOIN t r ON l.id = r.a // r.b | division_by_zero: a // b",
        "SELECT l.id FROM t l LEFT JOIN t r ON l.id = r.id AND l.a // r.b > 0 | division_by_zero: a // b",
        "SELECT l.id FROM t l ASOF JOIN t r ON l.a = r.a AND l.id >= r.a // r.b | division_by_zero: a // b",
        "SELECT (SELECT max(r.a // r.b) FROM t r WHERE r.id = t.id) FROM t | division_by_zero: a // b",
        "SELECT 1 // (SELECT min(b) FROM t) | division_by_zero: 1 // (SELECT ...)",
        "WITH q AS (SELECT a // b AS q FROM t) SELECT q FROM q UNION SELECT q + 1 FROM q WHERE q < 9 | division_by_zero: a // b",
        "WITH RECURSIVE r(n) AS (SELECT 2 UNION SELECT (n - 1) * (n // n) FROM r) FROM r | division_by_zero: n // n",
        "SELECT sum(x) FROM t | overflow: sum(x)",
        "SELECT avg(y) FROM t WHERE id < 3 | overflow: avg(y)",
        "SELECT sum(y) FILTER (WHERE id < 3) FROM t | overflow: sum(y)",
        "SELECT product(x) FROM t GROUP BY ROLLUP (id) | overflow: product(x)",
        "SELECT sum(x) OVER (ORDER BY id) FROM t | overflow: sum(x)",
        "SELECT sum(d) FROM t | overflow: sum(d)",
      })
  void raisesWhereTheReferenceDoes(String query, String message) {
    Rel plan = RaiseOnFaults.apply(SQL.query(query));

    RunException raised = catchThrowableOfType(() -> rows(plan), RunException.class);

    assertThat(raised).hasMessageEndingWith("raised: " + message);
    assertThat(raised.kind()).isEqualTo(RunException.Kind.RAISED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT a // b FROM t WHERE b <> 0",
        "SELECT a // b FROM t WHERE a IS NULL",
        "SELECT CASE WHEN b = 0 THEN 0 WHEN a // b > 9 THEN 1 ELSE a + 1 END FROM t",
        "SELECT a / nullif(b, 0), y * 2, y + 1 FROM t",
        "SELECT q FROM (SELECT l.a // l.b AS q FROM t l JOIN t r ON l.id = r.b) WHERE q > 0",
        "SELECT l.id FROM t l, t r WHERE l.id + 1 = r.id AND l.b + r.b > 0",
        "SELECT id FROM t WHERE EXISTS (SELECT 1 FROM t r WHERE r.id = t.id + 1 AND r.b * 2 > 0)",
        "SELECT sum(y), sum(DISTINCT x), quantile_cont(id, 1 / 2), max(x) FROM t",
        "SELECT id, sum(x), sum(y), sum(d) FROM t GROUP BY id",
        "SELECT sum(y) OVER (ORDER BY id ROWS 0 + 0 PRECEDING), lag(y, 1 + 1) OVER (ORDER BY id) FROM t",
        "SELECT sum(range // 2) FROM range(2 * 3)",
        "SELECT id FROM t WHERE random() * 2 < 3 ORDER BY id + random() / 2",
      })
  void changesNothingElse(String query) {
    Rel plan = SQL.query(query);
    Rel raising = RaiseOnFaults.apply(plan);

    assertThat(raising.columns()).isEqualTo(plan.columns());
    assertThat(rows(raising)).isNotEmpty().containsExactlyInAnyOrderElementsOf(rows(plan));
  }

  @Test
  void raisesOnlyTheChosenFaults() {
    String query = "SELECT a // b, x * 10 FROM t";
    Rel plan = SQL.query(query);

    assertThat(rows(RaiseOnFaults.apply(plan, (kind, position) -> false))).contains("NULL|inf");
    assertThatThrownBy(
            () ->
                rows(RaiseOnFaults.apply(plan, (kind, position) -> position == query.indexOf('*'))))
        .hasMessageEndingWith("overflow: x * 10");
  }

  @Test
  void theTestAndTheValueShareARandomDraw() {
    Rel raising =
        RaiseOnFaults.apply(SQL.query("SELECT id FROM t WHERE 1 // (random() * 2)::INT > 0"));

    assertThat(exprs(raising).stream().filter(expr -> Exprs.isCall(expr, "random"))).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"(%s) // b", "CASE WHEN (%s) > 0 THEN a // b ELSE 0 END", "b // (SELECT %s)"})
  void growsAtMostQuadratically(String step) {
    assertThat(sizeAfter(step, 24)).isLessThan(5 * sizeAfter(step, 12));
  }

  private static int sizeAfter(String step, int depth) {
    String expr = "a";
    for (int i = 0; i < depth; i++) {
      expr = String.format(step, expr);
    }
    return exprs(RaiseOnFaults.apply(SQL.query("SELECT " + expr + " FROM t"))).size();
  }

  /** Every expression of a plan, as often as it would be written. */
  private static List<Expr> exprs(Rel plan) {
    List<Expr> all = new ArrayList<>(Lists.flatMap(plan.inputs(), RaiseOnFaultsTest::exprs));
    for (Expr root : plan.expressions()) {
      Plans.forEachExpr(root, all::add);
      Plans.subqueries(root).forEach(subquery -> all.addAll(exprs(subquery.plan())));
    }
    return all;
  }

  /** An error ends a workspace, so each plan has its own. */
  private static List<String> rows(Rel plan) {
    try (Tables tables = new Tables(Map.of(SQL.table("t"), ROWS))) {
      return tables.rows(plan);
    }
  }
}
