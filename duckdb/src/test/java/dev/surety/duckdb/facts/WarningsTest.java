package dev.surety.duckdb.facts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.advise.Warnings;
import dev.surety.core.facts.Facts;
import dev.surety.core.plan.Rel;
import dev.surety.core.result.Warning;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each warning where it is due, and on correct SQL of a similar shape where it is not. */
final class WarningsTest {
  private static final String ITEMS = " FROM o JOIN i ON i.o = o.id";

  private final Pipeline data =
      new Pipeline(
          "c(id INT NOT NULL, age INT); unique(id)",
          "o(id INT NOT NULL, c INT, total INT NOT NULL); unique(id); total >= 0",
          "i(o INT NOT NULL, line INT NOT NULL, qty INT); unique(o, line)",
          "log(o INT, n INT)");

  @Test
  void fanOut() {
    fires("fan_out", "SELECT sum(total)" + ITEMS);
    fires("fan_out", "SELECT c, avg(total)" + ITEMS + " GROUP BY ROLLUP (c)");
    fires("fan_out", "SELECT count(o.id) FROM o, i WHERE i.o = o.id");
    fires("fan_out", "WITH j AS (SELECT total AS t" + ITEMS + ") SELECT sum(t) FROM j");
    fires("fan_out", "SELECT sum(qty) FROM i JOIN log USING (o)");
    silent("SELECT sum(qty), sum(qty * total), count(*), max(total), count(DISTINCT o.id)" + ITEMS);
    silent("SELECT sum(CASE WHEN total > 9 THEN 1 ELSE 0 END)" + ITEMS);
    silent("SELECT line, sum(total)" + ITEMS + " GROUP BY line");
    silent("SELECT sum(total) FILTER (line = 1)" + ITEMS);
    silent("WITH j AS (SELECT total, line" + ITEMS + ") SELECT sum(total) FROM j WHERE line = 1");
    silent("SELECT sum(n) FROM log JOIN o ON log.o = o.id");
    silent("SELECT sum(total) FROM c LEFT JOIN o ON o.c = c.id");
    silent("SELECT avg(age), count(c.id) FROM o LEFT JOIN c ON o.c = c.id");
    silent("SELECT sum(total) FROM o WHERE id IN (SELECT o FROM i)");
  }

  @Test
  void aProofOfUniquenessSilencesFanOut() {
    Rel plan = data.query("SELECT sum(total)" + ITEMS);
    assertThat(Warnings.of(plan, new Facts(data), (rows, key) -> rows.columns().containsAll(key)))
        .isEmpty();
  }

  @Test
  void notInOverNulls() {
    fires("not_in_nullable", "FROM c WHERE id NOT IN (SELECT c FROM o)");
    fires("not_in_nullable", "SELECT id NOT IN (1, NULL) FROM c");
    silent("FROM c WHERE id NOT IN (SELECT c FROM o WHERE c IS NOT NULL)");
    silent("FROM o WHERE c NOT IN (SELECT id FROM c)");
    silent("FROM c WHERE id IN (SELECT c FROM o)");
  }

  @Test
  void outerJoinUndone() {
    String join = "FROM c LEFT JOIN o ON o.c = c.id ";
    fires("outer_join_undone", join + "WHERE total > 9");
    fires("outer_join_undone", "FROM o RIGHT JOIN c ON o.c = c.id, log WHERE log.o = o.id");
    silent(join + "AND total > 9");
    silent(join + "WHERE age > 9");
    silent(join + "WHERE total > 9 OR total IS NULL");
    silent(join + "WHERE coalesce(total, 0) < 9");
    silent(join + "WHERE o.id IS NULL");
    silent(join + "WHERE o.id IS NOT NULL");
  }

  @Test
  void neverTrue() {
    fires("never_true", "FROM o WHERE total < 0");
    fires("never_true", "FROM o WHERE c = 1 AND c = 2");
    fires("never_true", "FROM o WHERE c = NULL");
    fires("never_true", "FROM (FROM o WHERE total < 0) WHERE c > 0");
    fires("never_true", "FROM c LEFT JOIN o ON total < 0");
    silent("FROM o WHERE total <= 0");
    silent("FROM o WHERE 1 = 0 AND c = 2");
  }

  @Test
  void aWarningPointsAtItsCause() {
    String query = "FROM o WHERE c = 1 AND total < 0";
    Warning warning = warnings(query).get(0);
    assertThat(warning.message()).startsWith("total < 0 is never true");
    assertThat(warning.position()).isEqualTo(query.indexOf('<'));
  }

  private void fires(String code, String query) {
    assertThat(warnings(query)).as(query).extracting(Warning::code).containsExactly(code);
  }

  private void silent(String query) {
    assertThat(warnings(query)).as(query).extracting(Warning::message).isEmpty();
  }

  private List<Warning> warnings(String query) {
    return Warnings.of(data.query(query), new Facts(data), (rows, key) -> false);
  }
}
