package dev.surety;

import static dev.surety.Shop.PAID;
import static dev.surety.Shop.REVENUE;
import static dev.surety.Shop.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.surety.core.plan.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PipelineTest {
  private static final Transform COPY = Transform.named("copy").from("t").as("SELECT * FROM t");

  @TempDir Path folder = Path.of("");

  @Test
  void provesEachStepFromTheOneBeforeAndRunsThemAsOne() {
    Shop shop = new Shop(folder);
    Node revenue = shop.orders.pipe(PAID).pipe(REVENUE, shop.regions);

    assertThat(revenue.report().proved()).isTrue();
    assertThat(revenue.report().models())
        .extracting(ModelReport::name)
        .containsExactly("paid", "revenue");
    assertThat(revenue.report().model().requires())
        .extracting(ClauseReport::subject)
        .containsExactly("paid");
    assertThat(revenue.sources()).extracting(Node::name).containsExactly("orders", "regions");
    assertThat(revenue).hasToString("revenue(name VARCHAR, revenue HUGEINT)");
    assertThat(revenue.explain()).contains("revenue: proved", "plan:", "unique(id)");
    assertThat(rows(revenue)).containsExactly("north,15", "south,7");
    assertThat(rows(revenue.audit())).containsExactly("north,15", "south,7");
  }

  @Test
  void readsNoDataUntilItRuns() {
    Node paid =
        Sources.file("orders", folder.resolve("absent.csv"), Shop.ORDERS)
            .requires("unique(id)")
            .pipe(PAID);

    assertThatThrownBy(paid::run)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("absent.csv");
  }

  @Test
  void aFalsePromiseIsThrownWithItsCounterexample() {
    Node orders = Sources.table("orders", Shop.ORDERS);

    VerificationException refusal =
        catchThrowableOfType(() -> orders.pipe(PAID), VerificationException.class);

    assertThat(refusal)
        .isNotInstanceOf(CompositionException.class)
        .hasMessageContaining("<ensures of paid>:1:1")
        .hasMessageNotContaining("--unverified");
    ClauseReport key = refusal.report().model().ensures().get(1);
    assertThat(key.counterexample().orElseThrow().inputs()).containsOnlyKeys("orders");
    assertThat(key.wouldHoldWith().get("orders"))
        .singleElement()
        .asString()
        .startsWith("unique(id)");
  }

  @Test
  void aBrokenLinkIsNamed() {
    Shop shop = new Shop(folder);

    CompositionException refusal =
        catchThrowableOfType(
            () -> shop.orders.pipe(COPY).pipe(REVENUE, shop.regions), CompositionException.class);

    assertThat(refusal.links()).singleElement().hasToString("copy -> revenue: total > 0");
    assertThat(refusal).hasMessageContaining("revenue requires `total > 0` of copy");
  }

  @Test
  void whatAStepRequiresOfASourceIsCheckedOnTheData() {
    Shop shop = new Shop(folder);
    Node revenue = shop.orders.pipe(REVENUE, shop.regions);

    assertThat(revenue.preconditions().get("orders"))
        .containsExactly("not_null(id)", "unique(id)", "total > 0");
    assertThat(violations(revenue::run)).containsExactly("REQUIRES orders total > 0");
    assertThat(rows(shop.orders)).hasSize(5);
  }

  @Test
  void whatIsOnlyWarnedOfIsNotReliedOn() {
    Shop shop = new Shop(folder);
    Node warned = shop.orders.pipe(COPY.ensures("total > 0").onUnproved(OnUnproved.WARN));

    assertThat(rows(warned)).hasSize(5);
    assertThat(violations(warned::audit)).containsExactly("ENSURES copy total > 0");
    assertThatThrownBy(() -> warned.pipe(REVENUE, shop.regions))
        .isInstanceOf(CompositionException.class);
  }

  @Test
  void whatIsCheckedIsReliedOnAndChecked() {
    Shop shop = new Shop(folder);
    Node revenue =
        shop.orders
            .pipe(COPY.ensures("total > 0").onUnproved(OnUnproved.CHECK))
            .pipe(REVENUE, shop.regions);

    assertThat(revenue.report().model().status()).isEqualTo(ModelReport.Status.PROVED);
    assertThat(violations(revenue::run)).containsExactly("ENSURES copy total > 0");
  }

  @Test
  void inferredPreconditionsAreAssumedOnlyForTheChosenFaults() {
    Node orders = new Shop(folder).orders;
    Transform share =
        Transform.named("share").from("t").as("SELECT 100 // (total - 5) AS share FROM t");
    Transform byZero = share.onInferred(OnInferred.WARN, Fault.DIVISION_BY_ZERO);

    assertThatThrownBy(() -> orders.pipe(byZero)).isInstanceOf(VerificationException.class);
    assertThat(violations(orders.pipe(share.onInferred(OnInferred.IGNORE))::run))
        .singleElement()
        .asString()
        .startsWith("NEEDS orders");
  }

  @Test
  void oneTransformServesTwoBranchesThatThenMeet() {
    Shop shop = new Shop(folder);
    Transform counted = COPY.ensures("id > 0").onUnproved(OnUnproved.CHECK);
    Transform pairs =
        Transform.named("pairs")
            .from("a", "b")
            .as("SELECT a.total, b.name FROM a JOIN b ON a.region = b.id WHERE a.id = 3");
    Node both = shop.orders.pipe(counted).pipe(counted).pipe(pairs, shop.regions.pipe(counted));

    assertThat(both.report().models())
        .extracting(ModelReport::name)
        .containsExactly("copy", "copy_2", "copy", "pairs");
    assertThat(rows(both)).containsExactly("7,south");
    assertThat(rows(shop.orders.pipe(COPY).pipe(pairs, shop.regions.pipe(COPY))))
        .containsExactly("7,south");
  }

  @Test
  void clausesOfOneTextButOtherParametersAreBothChecked() {
    Node orders = new Shop(folder).orders;
    Transform above = COPY.requires("t", "total > $least").ensures("total > $least");
    Node both =
        orders
            .pipe(above.param("least", -10))
            .pipe(
                "SELECT * FROM input UNION ALL SELECT * FROM high",
                orders
                    .pipe(above.param("least", 0))
                    .pipe(Transform.named("high").from("t").as("FROM t")));

    assertThat(violations(both::run)).containsExactly("REQUIRES orders total > $least");
  }

  @Test
  void theNamesOfInputsHideThoseOfNodes() {
    Shop shop = new Shop(folder);
    Transform swapped =
        Transform.named("swapped")
            .from("regions", "orders")
            .as("SELECT region FROM regions")
            .requires("regions", "region references orders(id)", "regions.id > 0")
            .ensures("region references orders(id)", "same_count(regions)");
    Node few = shop.csv("regions", Shop.REGIONS, "id,name", "1,north");

    assertThat(rows(shop.orders.pipe(swapped, shop.regions))).hasSize(5);
    assertThat(violations(shop.orders.pipe(swapped, few)::run))
        .containsExactly("REQUIRES orders region references orders(id)");
  }

  @Test
  void aSourceKeepsThePreconditionsOfEveryBranch() {
    Shop shop = new Shop(folder);
    Node linked = shop.orders.requires("region references regions(id)", shop.regions);
    Node positive = shop.orders.requires("total > 0").pipe(COPY);
    Node both = linked.pipe("SELECT id FROM orders UNION ALL SELECT id FROM copy", positive);

    assertThat(both.sources()).extracting(Node::name).containsExactly("orders", "regions");
    assertThat(violations(both::run)).containsExactly("REQUIRES orders total > 0");
  }

  @Test
  void aStepThatAProvedClauseNamesHasItsPreconditionsChecked() {
    Node orders = new Shop(folder).orders;
    Node positive = orders.pipe(COPY.requires("t", "total > 0").ensures("total > 0"));
    Transform within =
        Transform.named("within")
            .from("t", "other")
            .as("SELECT total FROM t WHERE total IS NOT NULL")
            .ensures("total references other(total)");

    assertThat(violations(orders.pipe(within, positive)::run))
        .containsExactly("REQUIRES orders total > 0");
  }

  @Test
  void theSqlOfAPipelineTellsTablesOfOneNameApart() throws SQLException {
    Node a = Sources.table("a", Schema.of("x INT"));
    Node b = Sources.table("b", Schema.of("x INT"));
    Node left =
        a.pipe(Transform.named("b").from("t").as("SELECT x FROM t WHERE x > 1"))
            .pipe("FROM input UNION ALL FROM input");
    Node right = b.pipe(COPY).pipe("FROM input UNION ALL FROM input");
    Node both = left.pipe("SELECT sum(x) FROM (FROM input UNION ALL FROM step_2)", right);

    try (Connection tables = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = tables.createStatement()) {
      statement.execute("CREATE TABLE a AS SELECT unnest([1, 2]) x; CREATE TABLE b AS SELECT 10 x");
      try (ResultSet sum = statement.executeQuery(both.sql())) {
        assertThat(sum.next()).isTrue();
        assertThat(sum.getInt(1)).isEqualTo(24);
      }
      assertThat(rows(both.report().run(tables))).containsExactly("24");
    }
  }

  @Test
  void aLongChainKeepsWhatItsFirstStepProved() {
    Node node = new Shop(folder).orders.pipe(PAID);
    for (int i = 0; i < 200; i++) {
      node = node.pipe(COPY);
    }
    Surety.release();

    assertThat(rows(node.pipe(COPY.requires("t", "unique(id)").ensures("total > 0")))).hasSize(3);
  }

  @Test
  void plainSqlIsAStepThatMustNotRaise() {
    Node paid = new Shop(folder).orders.pipe(PAID);

    assertThat(rows(paid.pipe("SELECT 70 // total FROM paid WHERE id = 1").pipe("FROM input")))
        .containsExactly("7");
    assertThatThrownBy(() -> paid.pipe("SELECT 70 // region FROM input"))
        .isInstanceOf(VerificationException.class)
        .hasMessageContaining("<SQL of step_2>:1:11")
        .hasMessageNotContaining("--fix");
  }

  @Test
  void otherDataMustMeetTheSameContract() {
    Shop shop = new Shop(folder);
    Node paid = shop.orders.pipe(PAID);
    String header = "id,region,total,status";

    assertThat(rows(paid.withData(shop.csv("orders", Shop.ORDERS, header, "9,1,2,paid"))))
        .containsExactly("9,1,2");
    assertThat(
            violations(
                paid.withData(shop.csv("orders", Shop.ORDERS, header, "9,1,2,paid", "9,1,2,open"))
                    ::run))
        .containsExactly("REQUIRES orders unique(id)");
  }

  @Test
  void aProjectGivesNodesThatCombine() throws IOException {
    Files.writeString(folder.resolve("t.csv"), "x\n1\n-2\n");
    Files.write(
        folder.resolve("surety.yml"),
        List.of(
            "sources: {t: {path: t.csv, columns: {x: INTEGER}}}",
            "models:",
            "  up: {sql: SELECT x FROM t WHERE x > 0}",
            "  down: {sql: SELECT x FROM t WHERE x < 0}",
            "  wrong: {sql: SELECT x FROM t, ensures: [x > 0]}",
            "  broken: {sql: SELECT y FROM t}"));
    Project project = Project.at(folder);
    Transform gap =
        Transform.named("gap")
            .from("a", "b")
            .as("SELECT a.x::BIGINT - b.x AS gap FROM a, b")
            .requires("a", "x > 0")
            .ensures("gap > 1");

    assertThat(rows(project.node("up").pipe(gap, project.node("down")))).containsExactly("3");
    assertThat(rows(project.node("t"))).containsExactly("1", "-2");
    assertThatThrownBy(() -> project.node("down").pipe(gap, project.node("up")))
        .isInstanceOf(CompositionException.class);
    assertThatThrownBy(() -> project.node("wrong")).isInstanceOf(VerificationException.class);
    assertThatThrownBy(() -> project.node("broken")).isInstanceOf(BadInputException.class);
    assertThatThrownBy(() -> project.node("dwon")).hasMessageContaining("did you mean down?");
  }

  @Test
  void mistakesAreThrownWithTheirCodes() {
    Shop shop = new Shop(folder);
    Node orders = shop.orders;
    Node berlin = Sources.table("b", Shop.REGIONS.inZone(ZoneId.of("Europe/Berlin")));

    assertMistake("unknown_column", () -> orders.pipe("SELECT totl FROM input"));
    assertMistake(
        "unknown_table",
        () -> orders.pipe(COPY).pipe(Transform.named("x").from("t").as("FROM orders")));
    assertMistake("unknown_table", () -> orders.pipe(COPY.requires("u", "id > 0")));
    assertMistake("unknown_column", () -> orders.requires("totl > 0"));
    assertMistake("unsatisfiable", () -> orders.requires("id > 1", "id < 1").pipe(COPY));
    assertMistake("wrong_inputs", () -> orders.pipe(REVENUE));
    assertMistake("not_a_source", () -> orders.pipe(COPY).requires("id > 0"));
    assertMistake(
        "duplicate_name", () -> orders.pipe(REVENUE, Sources.table("orders", Shop.REGIONS)));
    assertMistake("duplicate_name", () -> Transform.named("x").from("a", "A"));
    assertMistake("duplicate_name", () -> Schema.of("a INT", "\"A\" INT"));
    assertMistake("bad_value", () -> orders.pipe(REVENUE, berlin));
    assertMistake("bad_value", () -> Schema.of("id"));
    assertMistake("bad_value", () -> Transform.named(" "));
    assertMistake("unknown_type", () -> Schema.of("id BIGNIT"));
    assertMistake("unknown_table", () -> orders.withData(shop.regions));
    assertThatThrownBy(() -> orders.pipe(COPY.semantics(Semantics.POLARS)))
        .isInstanceOf(UnsupportedException.class);
  }

  @Test
  void manyThreadsBuildOnOneNode() throws Exception {
    Node paid =
        Sources.table("orders", Shop.ORDERS).requires("unique(id)", "region < total").pipe(PAID);
    Transform capped = COPY.ensures("total > $least", "region < total");
    List<Callable<Boolean>> tasks = new ArrayList<>();
    List<Boolean> expected = new ArrayList<>();
    for (int i = 0; i < 48; i++) {
      int least = i % 3 - 1;
      tasks.add(() -> capped.param("least", least).verify(paid).proved());
      expected.add(least <= 0);
    }
    ExecutorService threads = Executors.newFixedThreadPool(6);
    List<Boolean> proved = new ArrayList<>();
    try {
      for (Future<Boolean> each : threads.invokeAll(tasks)) {
        proved.add(each.get());
      }
    } finally {
      threads.shutdown();
    }

    assertThat(proved).isEqualTo(expected);
  }

  private static void assertMistake(String code, Runnable action) {
    BadInputException mistake = catchThrowableOfType(action::run, BadInputException.class);
    assertThat(mistake).as(code).isNotNull();
    assertThat(mistake.errors().get(0).code()).as(mistake.getMessage()).isEqualTo(code);
  }

  private static List<String> violations(Supplier<Result> run) {
    PreconditionException refusal =
        catchThrowableOfType(() -> run.get().close(), PreconditionException.class);
    assertThat(refusal).isNotNull();
    return Lists.map(
        refusal.violations(), each -> each.kind() + " " + each.table() + " " + each.clause());
  }
}
