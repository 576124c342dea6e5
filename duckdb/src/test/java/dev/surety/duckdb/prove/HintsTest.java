package dev.surety.duckdb.prove;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.contract.Clause;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.core.result.HazardResult;
import dev.surety.core.result.ModelResult;
import dev.surety.core.result.Warning;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HintsTest {
  private final Script project =
      new Script(
          "t(id INT NOT NULL, a INT, b INT NOT NULL, big BIGINT NOT NULL, x DOUBLE NOT NULL, s VARCHAR): unique(id)",
          "u(id INT NOT NULL, c INT NOT NULL)");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "SELECT 9 // a AS r FROM t | t: a <> 0 where a IS NOT NULL",
        "SELECT 9 // b AS r FROM t WHERE s = 'x' | t: b <> 0 where s = 'x'",
        "SELECT CASE WHEN a > 0 THEN 9 % b END AS r FROM t | t: b <> 0 where a > 0",
        "SELECT 9 // n AS r FROM (SELECT b AS n FROM t UNION ALL SELECT c FROM u) | t: b <> 0; u: c <> 0",
        "SELECT 9 // c AS r FROM t JOIN u USING (id) | u: c <> 0",
        "SELECT b * 1000 AS r FROM t | t: b BETWEEN -2000000 AND 2000000",
        "SELECT big + 1 AS r FROM t | t: big <= 1000000000000000000",
        "SELECT CAST(b AS SMALLINT) AS r FROM t WHERE a = 1 | t: b BETWEEN -30000 AND 30000 where a = 1",
        "SELECT x * x AS r FROM t | t: x BETWEEN -1e150 AND 1e150",
        "SELECT sqrt(b) AS r FROM t | t: b >= 0",
        "SELECT 1 / sum(c) AS r FROM u GROUP BY id | u: c > 0",
        "SELECT 1 / count(a) AS r FROM t GROUP BY b | t: not_null(a)",
        "SELECT (SELECT c FROM u WHERE u.id = t.id) AS r FROM t | u: unique(id)",
      })
  void needsAreWeakAndEnough(String query, String needs) {
    ModelResult unsafe = project.model("unsafe", query);

    assertThat(String.join("; ", Script.texts(unsafe.safety().needs()))).isEqualTo(needs);
    assertThat(project.model("fixed", query, pasted(unsafe.safety().needs())).proved()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "SELECT a FROM t WHERE b > 0 | not_null(a) | t: not_null(a) where b > 0",
        "SELECT t.id FROM t JOIN u USING (id) | unique(id) | u: unique(id)",
        "SELECT t.id FROM t LEFT JOIN u ON u.id = t.b | same_count(t) | u: unique(id)",
        "SELECT c FROM t LEFT JOIN u ON u.id = t.b | not_null(c) | t: b references u(id)",
        "SELECT id, sum(c) AS total FROM u GROUP BY id | total >= 0 | u: c >= 0",
        "SELECT id FROM u ORDER BY c LIMIT 1 | deterministic | u: unique(c)",
      })
  void aHintMakesItsClauseProved(String query, String clause, String hint) {
    Map<Table, List<Clause>> hinted =
        project.model("open", query, clause).ensures().get(0).wouldHoldWith();

    assertThat(String.join("; ", Script.texts(hinted))).isEqualTo(hint);
    assertThat(project.model("fixed", query, pasted(hinted), clause).proved()).isTrue();
  }

  @Test
  void aHintNeverEmptiesTheResult() {
    assertThat(
            project
                .model("m", "SELECT b FROM t WHERE b > 0", "b < 0")
                .ensures()
                .get(0)
                .wouldHoldWith())
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "SELECT %s AS r FROM t | b / a | b / NULLIF(a, 0)",
        "SELECT %s AS r FROM t GROUP BY id | sum(b) / count(a) | sum(b) / NULLIF(count(a), 0)",
        "SELECT %s AS r FROM t | b * b | CAST(b AS BIGINT) * b",
        "SELECT %s AS r FROM t | CAST(s AS INTEGER) | TRY_CAST(s AS INTEGER)",
        "SELECT %s AS r FROM t | ln(b) | CASE WHEN b > 0 THEN ln(b) END",
      })
  void anOfferedRewriteIsSafe(String query, String expression, String rewrite) {
    HazardResult hazard =
        project.model("unsafe", String.format(query, expression)).safety().hazards().get(0);

    assertThat(hazard.expression()).isEqualTo(expression);
    assertThat(hazard.rewrite()).isEqualTo(rewrite);
    assertThat(project.model("fixed", String.format(query, rewrite)).proved()).isTrue();
  }

  @Test
  void onlyHazardsThatTakeAbsurdValuesAreRemote() {
    List<HazardResult> hazards =
        project
            .model("m", "SELECT big + big AS p, b + b AS q, 9 // b AS r FROM t")
            .safety()
            .hazards();

    assertThat(Lists.map(Lists.filter(hazards, HazardResult::remote), HazardResult::expression))
        .containsExactly("big + big");
    assertThat(hazards).hasSize(3);
  }

  @Test
  void aResultThatDependsOnTiesIsWarnedOfWithItsTieBreaker() {
    List<Warning> warnings =
        project.model("m", "SELECT DISTINCT ON (a) a, s FROM t ORDER BY a, b").warnings();

    assertThat(warnings)
        .singleElement()
        .satisfies(warning -> assertThat(warning.message()).contains("order by id as well"));
    assertThat(
            project.model("n", "SELECT DISTINCT ON (a) a, s FROM t ORDER BY a, b, id").warnings())
        .isEmpty();
  }

  private static Map<String, List<String>> pasted(Map<Table, List<Clause>> clauses) {
    Map<String, List<String>> texts = new HashMap<>();
    clauses.forEach((table, own) -> texts.put(table.name(), Lists.map(own, Clause::text)));
    return texts;
  }
}
