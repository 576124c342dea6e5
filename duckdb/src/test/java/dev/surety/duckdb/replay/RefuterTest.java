package dev.surety.duckdb.replay;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Unsupported;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Table;
import dev.surety.core.refute.Effort;
import dev.surety.core.refute.Seed;
import dev.surety.core.result.Counterexample;
import dev.surety.core.result.Rows;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RefuterTest {
  private static final DuckDbReplay REPLAY = new DuckDbReplay();

  @AfterAll
  static void close() {
    REPLAY.close();
  }

  private static Pipeline sales() {
    return new Pipeline(
            REPLAY,
            "sales(id BIGINT NOT NULL, shop INT NOT NULL, qty INT NOT NULL, day DATE NOT NULL)",
            "shops(id INT NOT NULL, town VARCHAR NOT NULL)")
        .require("sales", "unique(id)")
        .require("shops", "unique(id)");
  }

  private static Seed seed(Pipeline pipeline, long qty) {
    Table sales = pipeline.table("sales");
    Column column = sales.columns().get(2);
    return new Seed(Map.of(sales, List.of(Map.of(column, Literal.of(column.type(), qty)))));
  }

  @Test
  void givesThePlainestRowsAndMarksThoseThatOffend() {
    Optional<Counterexample> found =
        sales().breaking("SELECT qty FROM sales UNION ALL SELECT 5", "qty < 40");

    assertThat(Pipeline.show(found)).isEqualTo("sales(1, 1, 40, 2022-01-01)");
    List<String> output = Pipeline.show(found.orElseThrow().output());
    assertThat(output).containsExactlyInAnyOrder("(40)", "(5)");
    assertThat(found.orElseThrow().offending()).containsExactly(output.indexOf("(40)"));
  }

  @Test
  void fillsATableThatOnlyAPreconditionNames() {
    Pipeline pipeline =
        sales().require("sales", "shop references shops(id)").require("shops", "id >= 700");

    assertThat(Pipeline.show(pipeline.breaking("SELECT qty FROM sales", "qty <> 1")))
        .isEqualTo("sales(1, 700, 1, 2022-01-01) shops(700, a)");
  }

  @Test
  void completesASeedThatNoSearchWouldFind() {
    Pipeline pipeline = sales().require("sales", "shop references shops(id)");
    String query = "SELECT qty % 9973 AS a, qty % 9967 AS b FROM sales";
    String clause = "a <> 4321 OR b <> 4921";

    assertThat(pipeline.breaking(query, clause, List.of(), Effort.SEEDS)).isEmpty();
    assertThat(
            Pipeline.show(
                pipeline.breaking(query, clause, List.of(seed(pipeline, 1_001_621)), Effort.SEEDS)))
        .isEqualTo("sales(1, 1, 1001621, 2022-01-01) shops(1, a)");
  }

  @Test
  void doesNotBelieveASeedThatBreaksAPrecondition() {
    Pipeline pipeline = sales().require("sales", "qty % 2 = 0");

    assertThat(
            pipeline.breaking(
                "SELECT qty FROM sales", "qty <> 7", List.of(seed(pipeline, 7)), Effort.SEEDS))
        .isEmpty();
  }

  @Test
  void searchesThroughUpstreamModelsAndKeepsTheirPreconditions() {
    Pipeline pipeline =
        sales()
            .model("totals", "SELECT shop, sum(qty) AS qty, count(*) AS n FROM sales GROUP BY 1")
            .require("totals", "n >= 2");

    assertThat(Pipeline.show(pipeline.breaking("SELECT qty FROM totals", "qty <> 2")))
        .isEqualTo("sales(1, 1, 1, 2022-01-01)(2, 1, 1, 2022-01-01)");
  }

  @Test
  void refutesABrokenLink() {
    Pipeline pipeline = sales().model("net", "SELECT qty - 1 AS qty FROM sales WHERE qty > 0");
    Table net = pipeline.table("net");
    Clause link = pipeline.clause("net", "qty > 0");

    assertThat(
            Pipeline.show(
                pipeline.refuter().breaking(Scan.of(net), net, link, List.of(), Effort.FULL)))
        .isEqualTo("sales(1, 1, 1, 2022-01-01)");
  }

  @Test
  void doesNotBlameAModelForAFaultAboveIt() {
    Pipeline pipeline = sales().model("shares", "SELECT id, qty, 1 // qty AS share FROM sales");

    assertThat(pipeline.raising("SELECT id FROM shares")).isEmpty();
    assertThat(pipeline.breaking("SELECT qty FROM shares", "qty <> 0")).isEmpty();
  }

  @Test
  void refutesNothingThroughAnOpaqueModelOrUnderAnUnsupportedPrecondition() {
    Pipeline opaque = sales().opaque("unread", "SELECT qty FROM sales");
    Pipeline unchecked = sales().require("sales", new Unsupported("odd", Literal.TRUE, "odd"));

    assertThat(opaque.breaking("SELECT qty FROM unread", "qty > 0")).isEmpty();
    assertThat(unchecked.breaking("SELECT qty FROM sales", "qty > 0")).isEmpty();
  }

  @Test
  void prefersRowsThatDoNotHangOnATie() {
    String steps =
        "SELECT qty - lag(qty) OVER (ORDER BY day) AS step FROM sales QUALIFY step IS NOT NULL";

    Counterexample found = sales().breaking(steps, "step >= 0").orElseThrow();

    List<List<Optional<String>>> rows = Lists.flatMap(found.inputs().values(), Rows::cells);
    assertThat(Lists.map(rows, row -> row.get(3))).hasSize(2).doesNotHaveDuplicates();
  }

  @Test
  void reachesARowThatTestsForAnInfiniteResult() {
    Pipeline pipeline = new Pipeline(REPLAY, "t(x DOUBLE NOT NULL)").require("t", "isfinite(x)");
    Rel plan = pipeline.query("SELECT x FROM t WHERE isinf(x * x)");

    assertThat(Pipeline.show(pipeline.refuter().reaching(plan, List.of(), Effort.FULL)))
        .matches("t\\(\\d\\.0E\\d{3}\\)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "WITH RECURSIVE r AS (SELECT qty FROM sales UNION ALL SELECT r.qty FROM r, sales) FROM r",
        "SELECT qty FROM sales, range(1000000000000)",
        "SELECT qty FROM sales, range(CAST(qty AS BIGINT) * qty)",
        "SELECT length(repeat('long', qty)) AS qty FROM sales",
        "SELECT unnest(range(qty)) AS qty FROM sales"
      })
  void endsOnAPlanThatRunsAway(String query) {
    assertThat(sales().breaking(query, "qty = qty")).isEmpty();
  }

  @Test
  void refutesAcrossAProductOfFiftyTables() {
    String from = IntStream.range(0, 50).mapToObj(i -> "sales s" + i).collect(joining(", "));

    assertThat(Pipeline.show(sales().breaking("SELECT s7.qty FROM " + from, "qty > 0")))
        .isEqualTo("sales(1, 1, 0, 2022-01-01)");
  }

  @Test
  void refutesOnAWideTable() {
    String columns = IntStream.range(0, 2000).mapToObj(i -> "c" + i + " INT").collect(joining(","));
    Pipeline wide = new Pipeline(REPLAY, "t(" + columns + ")");

    assertThat(Pipeline.show(wide.breaking("SELECT * FROM t", "c1999 IS DISTINCT FROM 30")))
        .isEqualTo("t(" + "1, ".repeat(1999) + "30)");
  }
}
