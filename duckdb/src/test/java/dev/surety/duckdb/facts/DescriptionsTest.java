package dev.surety.duckdb.facts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.facts.Facts;
import dev.surety.core.plan.Rel;
import org.junit.jupiter.api.Test;

/** What is reported of a column: true, readable as a clause, and worth saying. */
final class DescriptionsTest {
  private final Pipeline data =
      new Pipeline(
          "c(id INT NOT NULL); unique(id)",
          "t(c INT, i INT NOT NULL, x INT, d DOUBLE, f FLOAT, m DECIMAL(9,2), s VARCHAR, day DATE,"
              + " b BOOLEAN); c references c(id); x BETWEEN 1 AND 50 where x IS NOT NULL");

  @Test
  void saysWhatIsKnown() {
    check("SELECT x FROM t", "x BETWEEN 1 AND 50 where x IS NOT NULL");
    check(
        "SELECT b AS deterministic FROM t WHERE b", "not_null(deterministic)", "\"deterministic\"");
    check("SELECT c FROM t", "c references c(id)");
    check("SELECT i FROM t WHERE i <> 0", "not_null(i)", "i <> 0");
    check("SELECT count(*) AS n FROM t", "not_null(n)", "n >= 0");
    check("SELECT s FROM t WHERE s IN ('a', 'it''s')", "not_null(s)", "s IN ('a', 'it''s')");
    check("SELECT s FROM t WHERE length(s) <= 32", "not_null(s)", "length(s) <= 32");
    check("SELECT m FROM t WHERE m > 0", "not_null(m)", "m > 0");
    check("SELECT d FROM t WHERE d > 0", "not_null(d)", "d > 0");
    check(
        "SELECT d FROM t WHERE d BETWEEN 0 AND 0.1",
        "not_null(d)",
        "d BETWEEN 0 AND 0.1",
        "isfinite(d)");
    check(
        "SELECT 1 / x AS y FROM t WHERE x BETWEEN 3 AND 30",
        "not_null(y)",
        "y BETWEEN 0.033 AND 0.334",
        "isfinite(y)");
    check(
        "SELECT cume_dist() OVER () AS y FROM t", "not_null(y)", "y > 0", "y <= 1", "isfinite(y)");
    check("SELECT f FROM t WHERE f <= 0.5", "not_null(f)", "f <= 0.5");
    check(
        "SELECT day FROM t WHERE day >= DATE '2022-01-01'",
        "not_null(day)",
        "day >= DATE '2022-01-01'");
    check("SELECT b AS \"order\" FROM t WHERE NOT b", "not_null(\"order\")", "NOT \"order\"");
    check("SELECT chr(0) AS s", "not_null(s)", "length(s) = 1");
    check("SELECT s FROM t WHERE s IS NULL", "s IS NULL");
  }

  @Test
  void leavesOutWhatTheTypesImply() {
    check("SELECT i::BIGINT * 2 AS y FROM t", "not_null(y)");
    check("SELECT i - 1 AS y FROM t", "not_null(y)");
    check("SELECT sum(m) AS y FROM t");
    check("SELECT day FROM t");
  }

  private void check(String query, String... expected) {
    Rel plan = data.query(query);
    Facts facts = new Facts(data);
    assertThat(facts.describe(plan, plan.columns().get(0))).as(query).containsExactly(expected);
    assertThat(expected).allMatch(clause -> data.proves(facts, plan, clause));
  }
}
