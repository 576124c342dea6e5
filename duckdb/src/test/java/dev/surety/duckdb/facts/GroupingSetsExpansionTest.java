package dev.surety.duckdb.facts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.facts.GroupingSetsExpansion;
import dev.surety.core.plan.GroupingSets;
import dev.surety.core.plan.PlanRewriter;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.duckdb.DuckDb;
import dev.surety.sql.write.SqlWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The expansion of grouping sets gives the rows that DuckDB gives for the sets themselves. */
final class GroupingSetsExpansionTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT a, b, GROUPING(b, a)::INT AS g FROM r GROUP BY CUBE (a, b)",
        "SELECT a + 1 AS k, b, min(a) FILTER (c > 0) AS n FROM r GROUP BY ROLLUP (a + 1, b)",
        "SELECT a, c, count(*)::INT AS n FROM q GROUP BY GROUPING SETS ((a), (c), (c), ())",
        "SELECT a, b, (SELECT sum(n)::INT FROM (SELECT count(*) AS n FROM q WHERE q.b = p.a"
            + " GROUP BY GROUPING SETS ((q.c), (q.a)))) AS total FROM p"
      })
  void givesTheSameRows(String query) throws SQLException {
    PlanRewriter expander =
        new PlanRewriter() {
          @Override
          protected Rel node(Rel node) {
            return node instanceof GroupingSets
                ? GroupingSetsExpansion.expand((GroupingSets) node)
                : node;
          }
        };
    Rel expanded = expander.rewrite(RandomTables.pipeline().query(query));
    assertThat(Plans.nodes(expanded)).noneMatch(GroupingSets.class::isInstance);
    String written = SqlWriter.duckDb().query(expanded).sql();
    try (Connection connection = DuckDb.open(Map.of("threads", "1"))) {
      for (int seed = 0; seed < 4; seed++) {
        RandomTables data = new RandomTables(connection, "s" + seed, new Random(seed));
        assertThat(data.run(written)).containsExactlyInAnyOrderElementsOf(data.run(query));
      }
    }
  }
}
