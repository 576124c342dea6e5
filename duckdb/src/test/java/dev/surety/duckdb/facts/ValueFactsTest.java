package dev.surety.duckdb.facts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.facts.Facts;
import dev.surety.core.plan.Rel;
import org.junit.jupiter.api.Test;

/** The sets of values that pass through each operator. */
final class ValueFactsTest {
  private final Pipeline data =
      new Pipeline(
          "t(id INT NOT NULL, k INT, x INT NOT NULL, d DOUBLE NOT NULL, s VARCHAR); unique(id);"
              + " x BETWEEN 1 AND 5; not_null(s) where x > 3",
          "u(id INT NOT NULL, y INT NOT NULL); y BETWEEN 10 AND 20; max_rows(100)");

  @Test
  void filtersNarrowTheirColumns() {
    data.check("FROM t WHERE k > x AND k < 4", "+k BETWEEN 2 AND 3", "+x <= 2", "+x < k", "-x = 1");
    data.check("FROM t WHERE k = 1 OR k = 7", "+k IN (1, 7)", "-k = 1");
    data.check("FROM t WHERE k = 1 OR x = 2", "+k = 1 where x <> 2", "-not_null(k)");
    data.check("FROM t WHERE d > 0", "+d > 0", "-isfinite(d)");
    data.check("FROM t WHERE x > 3", "+not_null(s)");
    data.check("FROM t WHERE x > 2", "+x = 3 where s IS NULL", "-not_null(s)");
  }

  @Test
  void computedExpressionsKeepTheirSets() {
    String filtered = "(SELECT s AS renamed FROM t WHERE upper(trim(s)) IN ('A', 'B'))";
    data.check("SELECT upper(trim(renamed)) AS c FROM " + filtered, "+c IN ('A', 'B')");
    data.check("SELECT renamed AS c FROM " + filtered, "-c IN ('A', 'B')");
    data.check("SELECT random() AS c FROM t WHERE random() < 0.5", "-c < 0.5");
  }

  @Test
  void caseNarrowsItsBranches() {
    data.check(
        "SELECT k, CASE WHEN k < 0 THEN 0 WHEN k > 9 THEN 9 ELSE k END AS c FROM t",
        "+c BETWEEN 0 AND 9 where k IS NOT NULL",
        "+k >= 9 where c = 9",
        "-not_null(c)",
        "-k > 9 where c = 9");
  }

  @Test
  void paddingAddsNulls() {
    data.check(
        "SELECT t.k, u.id, y FROM t LEFT JOIN u ON t.k = u.id",
        "+y >= 10 where id IS NOT NULL",
        "+id = k where y IS NOT NULL",
        "-y >= 10",
        "-not_null(k)");
    data.check(
        "SELECT x, y, coalesce(x, y) AS c FROM t FULL JOIN u USING (id)",
        "+c BETWEEN 1 AND 20",
        "+not_null(y) where x IS NULL",
        "-not_null(x)");
  }

  @Test
  void unionsKeepTheirBranchesApart() {
    data.check(
        "SELECT 't' AS tag, x FROM t UNION ALL SELECT 'u', y FROM u",
        "+x BETWEEN 1 AND 20",
        "+x <= 5 where tag = 't'",
        "+max_rows(100) where tag = 'u'",
        "-x <= 5",
        "-max_rows(100)");
    data.check("SELECT k FROM t INTERSECT SELECT y FROM u", "+k >= 10", "+max_rows(11)");
    data.check("SELECT k FROM t EXCEPT SELECT y FROM u", "+unique(k)", "-not_null(k)");
  }

  @Test
  void aGroupMayBeEmptyOnlyIfItIsGlobalOrFiltered() {
    String calls = "count(*) AS n, sum(y) AS total, min(y) FILTER (id > 0) AS least FROM u";
    data.check(
        "SELECT " + calls,
        "+n <= 100",
        "+total <= 2000 where total IS NOT NULL",
        "-n >= 1",
        "-not_null(total)");
    data.check(
        "SELECT " + calls + " GROUP BY id",
        "+n >= 1",
        "+total BETWEEN 10 AND 2000",
        "-not_null(least)");
    data.check("SELECT count(*) AS n FROM t GROUP BY id", "+n = 1");
    data.check(
        "SELECT x, count(*) AS n FROM t GROUP BY ROLLUP (x)",
        "+n >= 1 where x IS NOT NULL",
        "-n >= 1");
  }

  @Test
  void aggregatesOfOneGroupAreRelated() {
    data.check(
        "SELECT count(*) AS n, count(k) AS known, min(k) AS lo, max(k) AS hi, max(k) FILTER (x > 2) AS top FROM t GROUP BY s",
        "+known <= n",
        "+lo <= hi where known > 0",
        "+known = 0 where hi IS NULL",
        "-known = n",
        "-lo <= hi",
        "-not_null(top) where known > 0");
  }

  @Test
  void aFrameMayMissTheCurrentRow() {
    String window = "SELECT sum(x) OVER (ORDER BY id ROWS BETWEEN 2 PRECEDING AND ";
    data.check(window + "CURRENT ROW) AS c FROM t", "+c BETWEEN 1 AND 15", "-c <= 14");
    data.check(window + "1 PRECEDING) AS c FROM t", "+c <= 10 where c IS NOT NULL", "-not_null(c)");
    data.check(window + "CURRENT ROW EXCLUDE GROUP) AS c FROM t", "-not_null(c)");
    data.check(
        "SELECT lag(x) OVER () AS a, lag(x, 1, 0) OVER () AS b FROM t",
        "+b BETWEEN 0 AND 5",
        "-not_null(a)");
  }

  @Test
  void subqueriesSeeTheRowAroundThem() {
    data.check(
        "SELECT (SELECT count(*) FROM u WHERE u.id = t.k) AS n, (SELECT x + y FROM u LIMIT 1) AS c,"
            + " k IN (SELECT y FROM u) AS a, x IN (SELECT id FROM u) AS b FROM t",
        "+n BETWEEN 0 AND 100",
        "+c BETWEEN 11 AND 25 where c IS NOT NULL",
        "+not_null(b)",
        "-not_null(a)",
        "-not_null(c)");
    data.check("FROM t WHERE k IN (SELECT y FROM u)", "+k BETWEEN 10 AND 20");
    data.check("FROM t WHERE k NOT IN (SELECT y FROM u)", "-not_null(k)");
    data.check("SELECT x, n FROM t, (SELECT count(*) AS n FROM u WHERE x > 3)", "-x > 3");
  }

  @Test
  void seriesAndRecursion() {
    data.check(
        "FROM range(1, 10, 2) r(i)",
        "+i BETWEEN 1 AND 9",
        "+max_rows(5)",
        "+unique(i)",
        "-max_rows(4)");
    data.check(
        "SELECT i FROM t, generate_series(1, x) r(i)",
        "+i BETWEEN 1 AND 5",
        "-i < 5",
        "-unique(i)");
    data.check(
        "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 100) FROM r",
        "+n BETWEEN 1 AND 100",
        "-n < 100");
    data.check(
        "WITH RECURSIVE r(n, a, b) AS (SELECT 1, 0, 0 UNION SELECT n + 1, CASE WHEN n > 50 THEN -1"
            + " ELSE a END, a FROM r WHERE n < 100) FROM r",
        "+unique(n, a, b)",
        "+a <= 0",
        "-b >= 0");
  }

  @Test
  void aClauseThatCanRaiseIsNotProved() {
    data.check(
        "FROM t",
        "+x + 1 > 1",
        "-id + 1 > id OR TRUE",
        "-unique(id + 1)",
        "-x > 0 where 1 // id > 0");
    data.check(
        "FROM t",
        "+CASE WHEN id > 0 THEN 9 // id >= 0 ELSE TRUE END",
        "-CASE WHEN x > 9 THEN 1 // 0 > 0 ELSE TRUE END");
    new Pipeline("t(a INT NOT NULL, b INT NOT NULL); a * b >= 0")
        .check("FROM t", "+a * b > -1", "-a + b > -1 OR TRUE");
  }

  @Test
  void aModelHasTheFactsOfItsDefinitionAndItsClauses() {
    data.model("m", "SELECT x, k FROM t WHERE x < 3", "k > 0")
        .check("FROM m", "+x <= 2", "+k >= 1", "-x = 1");
  }

  @Test
  void otherAssumptionsReplaceOnlyTheTablesThatChanged() {
    Facts before = new Facts(data);
    Rel plan = data.query("SELECT x, y FROM t, u");
    Facts after = new Facts(new Pipeline(), table -> table.name().equals("t") ? before : null);
    assertThat(data.proves(before, plan, "y >= 10")).isTrue();
    assertThat(data.proves(after, plan, "x >= 1")).isTrue();
    assertThat(data.proves(after, plan, "y >= 10")).isFalse();
  }
}
