package dev.surety.duckdb.facts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.facts.Facts;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Subquery;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Keys, dependencies and the row counts that follow from them. */
final class KeyFactsTest {
  private final Pipeline data =
      new Pipeline(
          "o(id BIGINT NOT NULL, c INT, total DOUBLE, day DATE NOT NULL); unique(id); id BETWEEN 0"
              + " AND 1000000000000000000",
          "c(id INT NOT NULL, name VARCHAR, code INT); unique(id); unique(code) where code IS NOT NULL",
          "a(c INT NOT NULL, main BOOLEAN NOT NULL, city VARCHAR); unique(c) where main",
          "n(k INT, f DOUBLE NOT NULL); unique(k); unique(f)",
          "h(k INT, lo DATE NOT NULL, hi DATE); disjoint(lo, hi) by (k)");

  @Test
  void joinsOnAKeyKeepTheOtherSidesKey() {
    String select = "SELECT o.id, c.id AS cid FROM o JOIN c ON ";
    data.check(select + "o.c = c.id", "+unique(id)", "-unique(cid)");
    data.check(select + "o.c = c.code", "+unique(id)");
    data.check(select + "o.c IS NOT DISTINCT FROM c.code", "+unique(id, cid)", "-unique(id)");
    data.check(select + "o.c = c.id OR o.c = c.code", "-unique(id)");
    data.check(select + "c.id = (random() * 3)::INT", "-unique(id)");
    data.check("SELECT k FROM n JOIN o ON o.id = f", "-unique(k)");
  }

  @Test
  void aKeyUnderAConditionNeedsTheCondition() {
    data.check(
        "SELECT id FROM c LEFT JOIN a ON a.c = id AND main", "+unique(id)", "+same_count(c)");
    data.check(
        "SELECT id, main FROM c LEFT JOIN a ON a.c = id", "+unique(id) where main", "-unique(id)");
    data.check("FROM c", "+unique(code) where code > 0", "-unique(code)");
  }

  @Test
  void paddedRowsCollide() {
    data.check(
        "SELECT x.id, y.id AS other FROM c x LEFT JOIN c y ON x.code = y.id",
        "+unique(other) where other IS NOT NULL",
        "-unique(other)");
    data.check(
        "SELECT x.k, y.k AS j FROM n x FULL JOIN n y ON x.k = y.k",
        "+unique(k) where k IS NOT NULL",
        "-unique(k, j)");
    data.check(
        "SELECT k FROM n x FULL JOIN n y USING (k)",
        "+unique(k) where k IS NOT NULL",
        "-unique(k)");
    data.check("SELECT id FROM c x FULL JOIN c y USING (id)", "+unique(id)");
    data.check(
        "SELECT coalesce(x.id, y.id) AS id FROM c x FULL JOIN c y ON x.id = y.id AND x.code > 0",
        "-unique(id)");
  }

  @Test
  void onlyInjectiveFunctionsKeepAKey() {
    data.check(
        "SELECT id + 1 AS a, -id AS b, id::DOUBLE AS d, id // 2 AS e, id + c AS f FROM o",
        "+unique(a)",
        "+unique(b)",
        "-unique(d)",
        "-unique(e)",
        "-unique(f)");
  }

  @Test
  void equalIsNotIdentical() {
    data.check("SELECT DISTINCT total, total::VARCHAR AS text FROM o", "-unique(total)");
    data.check("SELECT DISTINCT day, day::VARCHAR AS text FROM o", "+unique(day)");
    data.check("SELECT DISTINCT day, random() AS r FROM o", "-unique(day)");
    data.check("SELECT DISTINCT o.id, total::VARCHAR AS text FROM o, c", "+unique(id)");
  }

  @Test
  void groupingByAKeyAndItsAttributes() {
    data.check(
        "SELECT c.id, name FROM c JOIN o ON o.c = c.id GROUP BY ALL",
        "+unique(id)",
        "-unique(name)");
    data.check("SELECT o.c, name FROM o LEFT JOIN c ON o.c = c.id GROUP BY ALL", "+unique(c)");
    data.check(
        "SELECT o.c, name FROM o LEFT JOIN c ON o.c = c.id AND total > 0 GROUP BY ALL",
        "-unique(c)");
  }

  @Test
  void rankingFunctions() {
    String window = "() OVER (PARTITION BY c ORDER BY day";
    data.check(
        "SELECT c, row_number" + window + ") AS n FROM o",
        "+unique(c, n)",
        "+unique(c) where n = 1",
        "+max_rows(3) where n <= 3 AND c = 7",
        "-unique(n)");
    data.check("SELECT c FROM o QUALIFY rank" + window + ") = 1", "-unique(c)");
    data.check("SELECT c FROM o QUALIFY rank" + window + ", id) = 1", "+unique(c)");
  }

  @Test
  void neighboursInASortedPartition() {
    String select = "SELECT c, day, lead(day) OVER (PARTITION BY c ORDER BY ";
    data.check(
        select + "day) AS next FROM o",
        "+disjoint(day, next) by (c)",
        "+unique(c) where next IS NULL",
        "+day <= next where next IS NOT NULL",
        "-day < next where next IS NOT NULL");
    data.check(select + "day DESC) AS next FROM o", "-disjoint(day, next) by (c)");
    data.check(select + "id) AS next FROM o", "-disjoint(day, next) by (c)");
    data.check(
        "SELECT lag(c) OVER () AS a, lag(day, 2) OVER () AS b FROM o",
        "-max_rows(1) where a IS NULL",
        "-max_rows(1) where b IS NULL");
  }

  @Test
  void lateralAndAsOfJoins() {
    data.check(
        "SELECT y.id FROM c y, (FROM o WHERE o.c = y.id LIMIT 1)", "+unique(id)", "-max_rows(1)");
    data.check("SELECT y.id FROM c y, (FROM o WHERE o.c = y.id LIMIT 2)", "-unique(id)");
    data.check("SELECT x.id FROM o, (FROM c y WHERE y.id = o.c) x", "-unique(id)");
    data.check("SELECT x.id FROM c y, (FROM o WHERE o.c = y.id LIMIT 2) x", "+unique(id)");
    data.check(
        "SELECT DISTINCT g.* FROM c y, (SELECT day, count(*) AS n FROM o WHERE o.c = y.id GROUP BY day) g",
        "-unique(day)");
    data.check(
        "SELECT id FROM o ASOF JOIN h ON c = k AND day >= lo", "+unique(id)", "-same_count(o)");
    data.check("SELECT id FROM o ASOF LEFT JOIN h ON c = k AND day >= lo", "+same_count(o)");
  }

  @Test
  void unionsNeedDistinctTags() {
    data.check(
        "SELECT 1 AS tag, id FROM o UNION ALL SELECT 2, id FROM c",
        "+unique(tag, id)",
        "+unique(id) where tag = 2",
        "-unique(id)");
    data.check("SELECT 1 AS tag, id FROM o UNION ALL SELECT 1, id FROM c", "-unique(tag, id)");
    data.check("SELECT 1 AS tag, id FROM o UNION ALL SELECT 2, c FROM a", "-unique(tag, id)");
    data.check(
        "SELECT id FROM o WHERE id < 5 UNION ALL SELECT id FROM c WHERE id >= 5", "+unique(id)");
  }

  @Test
  void groupingSetsCollideOnNullKeys() {
    data.check("SELECT day, id FROM o GROUP BY CUBE (day, id)", "+unique(day, id)");
    data.check(
        "SELECT c, GROUPING(c) AS g FROM o GROUP BY ROLLUP (c)", "+unique(c, g)", "-unique(c)");
    data.check("SELECT day FROM o GROUP BY GROUPING SETS ((day), (day))", "-unique(day)");
  }

  @Test
  void finiteKeysBoundTheRows() {
    data.check("SELECT DISTINCT main, city IS NULL AS b FROM a", "+max_rows(4)", "-max_rows(3)");
    data.check("SELECT DISTINCT c > 0 AS b FROM o", "+max_rows(3)", "-max_rows(2)");
    data.check("FROM (FROM o LIMIT 3), (VALUES (1), (2))", "+max_rows(6)", "-max_rows(5)");
    data.check(
        "FROM (VALUES (1, 0.0::DOUBLE), (2, -0.0::DOUBLE)) v(i, f)", "+unique(i)", "-unique(f)");
  }

  @Test
  void disjointRangesSurviveWhileNoRowIsRepeated() {
    data.check(
        "SELECT h.* FROM h JOIN c ON k = id",
        "+disjoint(lo, hi) by (k)",
        "+unique(k, lo) where lo < hi",
        "-unique(k, lo)");
    data.check("SELECT h.* FROM h JOIN o ON k = c", "-disjoint(lo, hi) by (k)");
    data.check("SELECT lo, hi, 1 AS k FROM h", "-disjoint(lo, hi) by (k)");
  }

  @Test
  void outerColumnsCountAsConstants() {
    Rel plan =
        data.query(
            "SELECT (SELECT name FROM c WHERE id = o.c), (SELECT city FROM a WHERE a.c = o.c) FROM o");
    Facts facts = new Facts(data);
    List<Subquery> subqueries = Lists.flatMap(plan.expressions(), Plans::subqueries);
    assertThat(Lists.map(subqueries, each -> facts.of(each.plan()).maxRows()))
        .containsExactly(1L, Long.MAX_VALUE);
  }

  @Test
  void keysAreMinimal() {
    assertThat(keys("SELECT f, k, k AS j, 1 AS one FROM n")).containsExactly("[f]", "[k]", "[j]");
    assertThat(keys("SELECT o.id, name, k FROM o, c, n WHERE o.c = c.id"))
        .containsExactly("[id, k]");
    assertThat(keys("SELECT count(*) FROM o")).containsExactly("[]");
    assertThat(keys("FROM a")).isEmpty();
  }

  private List<String> keys(String query) {
    return Lists.map(new Facts(data).of(data.query(query)).keys(), Object::toString);
  }
}
