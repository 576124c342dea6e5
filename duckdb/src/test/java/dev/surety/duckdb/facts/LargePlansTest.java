package dev.surety.duckdb.facts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.facts.Facts;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Rel;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plans of sizes at which anything exponential, or even cubic, would never finish. */
final class LargePlansTest {
  private static final String NODES =
      "t(id INT NOT NULL, parent INT NOT NULL, v INT NOT NULL); unique(id);"
          + " parent references t(id); v BETWEEN 0 AND 9";

  private static String repeat(int count, String separator, IntFunction<String> item) {
    return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
  }

  @ParameterizedTest
  @ValueSource(strings = {"INNER", "LEFT"})
  void fiftyJoins(String kind) {
    String joins =
        repeat(
            50,
            " ",
            i -> kind + " JOIN t t" + (i + 1) + " ON t" + (i + 1) + ".id = t" + i + ".parent");
    new Pipeline(NODES)
        .check(
            "SELECT t0.id, t50.v FROM t t0 " + joins,
            "+unique(id)",
            "+same_count(t)",
            "+v <= 9",
            "-unique(v)");
  }

  @Test
  void fiftyOuterJoinsThatMayMiss() {
    String joins =
        repeat(50, " ", i -> "LEFT JOIN t t" + (i + 1) + " ON t" + (i + 1) + ".id = t" + i + ".v");
    new Pipeline(NODES)
        .check(
            "SELECT t0.id, t50.v FROM t t0 " + joins, "+unique(id)", "+same_count(t)", "-v <= 9");
  }

  @Test
  void twoThousandColumns() {
    Pipeline pipeline =
        new Pipeline("w(" + repeat(2000, ", ", i -> "c" + i + " INT NOT NULL") + "); unique(c7)");
    String computed =
        repeat(2000, ", ", i -> "CASE WHEN c" + i + " > 0 THEN c" + i + " ELSE 0 END AS d" + i);
    Rel plan = pipeline.query("SELECT DISTINCT c7, " + computed + " FROM w WHERE c3 > 5");
    Facts facts = new Facts(pipeline);
    assertThat(facts.of(plan).keys()).contains(List.of(plan.columns().get(0)));
    assertThat(Lists.flatMap(plan.columns(), column -> facts.describe(plan, column)))
        .contains("d3 >= 6", "d1999 >= 0");
  }

  @Test
  void tenThousandListItems() {
    new Pipeline(NODES)
        .check(
            "SELECT id FROM t WHERE id IN (" + repeat(10_000, ", ", i -> "" + 2 * i) + ")",
            "+id BETWEEN 0 AND 19998",
            "-id > 0");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT x.id, y.v FROM $ x JOIN $ y USING (id)",
        "SELECT x.id, coalesce(y.v, 0) AS v FROM $ x LEFT JOIN $ y ON y.id = x.v",
        "SELECT id, max(v) AS v FROM (SELECT id, v FROM $ UNION ALL SELECT id, v FROM $) GROUP BY id",
        "SELECT id, v FROM $ WHERE v IN (SELECT id FROM $)"
      })
  void ctesThatEachUseTheLastTwice(String step) {
    String ctes = repeat(30, ", ", i -> "c" + (i + 1) + " AS (" + step.replace("$", "c" + i) + ")");
    new Pipeline(NODES)
        .check(
            "WITH c0 AS (FROM t), " + ctes + " FROM c30", "+unique(id)", "+v <= 9", "-unique(v)");
  }

  @Test
  void deeplyNestedSubqueriesAndCases() {
    String query = "SELECT max(v) FROM t t25 WHERE t25.id = t24.parent";
    String value = "v";
    for (int i = 24; i > 0; i--) {
      query =
          "SELECT max(v) FROM t t"
              + i
              + " WHERE t"
              + i
              + ".id > t"
              + (i - 1)
              + ".v AND v < ("
              + query
              + ")";
      value = "CASE WHEN " + value + " > 3 OR id = " + i + " THEN 4 ELSE v END";
    }
    new Pipeline(NODES)
        .check(
            "SELECT (" + query + ") AS x, " + value + " AS y FROM t t0",
            "+x < 9 where x IS NOT NULL",
            "+y <= 9",
            "-y > 0");
  }

  @Test
  void aThousandModels() {
    Pipeline pipeline = new Pipeline(NODES).model("m0", "SELECT id, v FROM t");
    for (int i = 1; i <= 1000; i++) {
      pipeline.model("m" + i, "SELECT id, 9 - v AS v FROM m" + (i - 1));
    }
    pipeline.check(
        "FROM m1000",
        "+unique(id)",
        "+v BETWEEN 0 AND 9",
        "+same_count(t)",
        "+id references t(id)",
        "-unique(v)");
  }
}
