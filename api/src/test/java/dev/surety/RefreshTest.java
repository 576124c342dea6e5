package dev.surety;

import static dev.surety.Refreshes.row;
import static dev.surety.Refreshes.stored;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.SinkReport.Action;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.LiteralText;
import dev.surety.duckdb.DuckDb;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a refresh does with sinks: when it writes, what it refuses, and what it reports. */
class RefreshTest {
  private static final String TOTALS =
      "SELECT shop, count(*) AS n, sum(amount) AS total FROM sales GROUP BY shop";

  private final MemorySource sales =
      Sources.memory("sales", Schema.of("id BIGINT NOT NULL", "shop VARCHAR", "amount INTEGER"));
  private final Node source = sales.node().requires("unique(id)");

  @TempDir Path folder;

  private void sell(long id, String shop, int amount) {
    sales.apply(Changes.insert(List.of(row(id, shop, amount))));
  }

  private Node step(String name, String sql) {
    return source.pipe(Transform.named(name).from("sales").as(sql));
  }

  @Test
  void reportsWhatWasDone() {
    Node totals = step("totals", TOTALS);
    sell(1, "north", 5);
    sell(2, "south", 7);
    assertThat(totals.refresh().last().action()).isEqualTo(Action.REPLACED);
    assertThat(totals.refresh().last().action()).isEqualTo(Action.UP_TO_DATE);
    sell(3, "north", 1);
    sell(4, "west", 2);
    SinkReport status = Group.of(totals).status().last();
    assertThat(status.action()).isEqualTo(Action.BEHIND);
    assertThat(status.inputs().get(0).versionsBehind()).hasValue(2);

    SinkReport report = totals.refresh().last();

    assertThat(report.toString())
        .startsWith("totals: changed; 2 groups touched, 2 rows written, 1 deleted\n");
    assertThat(report.inputs().get(0).rowsInserted()).isEqualTo(2);
    assertThat(Group.of(totals).status().last().action()).isEqualTo(Action.UP_TO_DATE);
    assertThat(Group.of(totals).full().refresh().last().rowsWritten()).isEqualTo(3);
  }

  @Test
  void followsTheSignOfAZero() {
    MemorySource readings = Sources.memory("readings", Schema.of("x DOUBLE"));
    Node node = readings.node().pipe("SELECT x, x::VARCHAR AS text, [x] AS list FROM readings");
    readings.apply(Changes.insert(List.of(row(0.0), row(0.0))));
    node.refresh();
    readings.apply(Changes.delete(List.of(row(0.0))).andInsert(List.of(row(-0.0))));

    node.refresh();

    assertThat(stored(node))
        .containsExactlyInAnyOrder(row(0.0, "0.0", "[0.0]"), row(-0.0, "-0.0", "[-0.0]"));
  }

  @Test
  void neverPairsRowsThatDidNotExistTogether() {
    MemorySource parts =
        Sources.memory("parts", Schema.of("id INTEGER NOT NULL", "n INTEGER NOT NULL"));
    MemorySource uses =
        Sources.memory("uses", Schema.of("id INTEGER NOT NULL", "n INTEGER NOT NULL"));
    Node known = parts.node().requires("unique(id)");
    Node node =
        uses.node()
            .requires("(id, n) references parts(id, n)", known)
            .pipe(
                "SELECT CAST(CASE WHEN p.n = u.n THEN '1' ELSE 'x' END AS INTEGER) AS one"
                    + " FROM uses u JOIN parts p USING (id)",
                known);
    for (int n = 0; n < 3; n++) {
      Changes next =
          Changes.insert(List.of(row(1, n))).andDelete(n == 0 ? List.of() : List.of(row(1, n - 1)));
      parts.apply(next);
      uses.apply(next);

      assertThat(node.refresh().last().action())
          .isEqualTo(n == 0 ? Action.REPLACED : Action.CHANGED);
      assertThat(stored(node)).containsExactly(row(1));
    }
  }

  @Test
  void aPlanThatReadsTheClockIsRecomputedThoughNoSourceChanged() {
    sell(1, "north", 2030);
    Node due = step("due", "SELECT id FROM sales WHERE amount <= year(current_date)");
    Group group = Group.of(due);
    group.withClock(Clock.fixed(Instant.parse("2029-12-31T23:59:59Z"), ZoneOffset.UTC)).refresh();
    assertThat(stored(due)).isEmpty();

    SinkReport report =
        group
            .withClock(Clock.fixed(Instant.parse("2030-01-01T00:00:00Z"), ZoneOffset.UTC))
            .refresh()
            .last();

    assertThat(report.reason()).contains("it reads the clock");
    assertThat(stored(due)).containsExactly(row(1L));
  }

  @Test
  void refusesAResultThatDependsOnTies() {
    Node latest =
        step(
            "latest",
            "SELECT * FROM sales QUALIFY row_number() OVER (PARTITION BY shop ORDER BY amount) = 1");

    assertThatThrownBy(() -> latest.write(Sinks.memory()))
        .isInstanceOf(SinkException.class)
        .hasMessageContainingAll("not_deterministic", "order by id as well");
    assertThatThrownBy(step("dice", "SELECT random() AS r FROM sales")::refresh)
        .isInstanceOf(SinkException.class);
  }

  @Test
  void aStoredNodeIsReadByItsChanges() {
    Node totals = step("totals", TOTALS).write(Sinks.memory());
    Node large = totals.pipe("SELECT shop FROM totals WHERE total > 5");
    sell(1, "north", 5);
    large.refresh();
    sell(2, "north", 1);
    totals.refresh();
    sell(3, "south", 9);

    RefreshReport report = large.refresh();

    assertThat(Lists.map(report.sinks(), SinkReport::action))
        .containsExactly(Action.CHANGED, Action.CHANGED);
    assertThat(Lists.map(report.last().inputs(), SinkReport.Input::name)).containsExactly("totals");
    assertThat(stored(large)).containsExactlyInAnyOrder(row("north"), row("south"));
  }

  @Test
  void aRefusedSinkStopsOnlyThoseThatReadIt() {
    Node positive =
        source
            .pipe(
                Transform.named("positive")
                    .from("sales")
                    .as("FROM sales")
                    .requires("sales", "amount > 0"))
            .write(Sinks.memory());
    Node below = positive.pipe("SELECT id FROM positive");
    Node other = step("totals", TOTALS);
    sell(1, "north", -5);

    RefreshReport report = Group.of(below, other).tryRefresh();

    assertThat(Lists.map(report.sinks(), SinkReport::action))
        .containsExactly(Action.REFUSED, Action.SKIPPED, Action.REPLACED);
    assertThatThrownBy(below::stored).isInstanceOf(SinkException.class);
  }

  @Test
  void aGroupReadsOneVersionThoughTheSourceMovesOn() {
    List<Integer> seen = new ArrayList<>();
    Sink selling =
        change -> {
          seen.add((int) change.inserted().count());
          sell(10 + seen.size(), "west", 1);
        };
    sell(1, "north", 5);

    Group.of(
            step("one", "FROM sales").write(Sinks.of(selling)),
            step("two", "FROM sales").write(Sinks.of(selling)))
        .refresh();

    assertThat(seen).containsExactly(1, 1);
  }

  @Test
  void aChangedPlanOrParameterReplacesTheRows() {
    Destination file = Sinks.parquet(folder.resolve("out.parquet"));
    sell(1, "north", 5);
    step("big", "SELECT id FROM sales WHERE amount > 1").write(file).refresh();
    assertThat(
            step("big", "SELECT id FROM sales WHERE amount > 1")
                .write(file)
                .refresh()
                .last()
                .action())
        .isEqualTo(Action.UP_TO_DATE);
    Node changed = step("big", "SELECT id FROM sales WHERE amount > 9").write(file);

    assertThat(changed.refresh().last().reason()).contains("its plan or contract changed");

    assertThat(stored(changed)).isEmpty();
  }

  @Test
  void aChangedContractIsCheckedOnAllRows() {
    Destination memory = Sinks.memory();
    sell(1, "north", -5);
    step("all", "FROM sales").write(memory).refresh();
    Node stricter =
        source.requires("amount > 0").pipe(Transform.named("all").from("sales").as("FROM sales"));

    assertThatThrownBy(stricter.write(memory)::refresh).isInstanceOf(PreconditionException.class);
  }

  @Test
  void neverOverwritesWhatIsNotItsOwn() throws Exception {
    Path file = folder.resolve("theirs.parquet");
    try (Connection connection = DuckDb.open(Map.of());
        Statement statement = connection.createStatement()) {
      statement.execute("COPY (SELECT 1 AS id) TO " + LiteralText.quote(file.toString()));
    }
    byte[] before = Files.readAllBytes(file);
    Group group = Group.of(step("ids", "SELECT id FROM sales").write(Sinks.parquet(file)));

    assertThatThrownBy(group.full()::refresh)
        .isInstanceOf(SinkException.class)
        .hasMessageContaining("did not make");

    assertThat(file).hasBinaryContent(before);
  }

  @Test
  void takesOverAnotherModelsSinkOnlyInAFullRefresh() {
    Destination memory = Sinks.memory();
    step("one", "FROM sales").write(memory).refresh();
    Group other = Group.of(step("two", TOTALS).write(memory));

    assertThatThrownBy(other::refresh).hasMessageContaining("holds the model one");
    assertThat(other.full().refresh().last().action()).isEqualTo(Action.REPLACED);
  }

  @Test
  void rowsForATestNeverReachTheSink() {
    Path file = folder.resolve("out.parquet");
    Node node = step("ids", "SELECT id FROM sales").write(Sinks.parquet(file));
    Schema schema = Schema.of("id BIGINT", "shop VARCHAR", "amount INTEGER");

    node.withData(Sources.rows("sales", schema, List.of(row(1, "x", 1)))).refresh();

    assertThat(file).doesNotExist();
  }

  @Test
  void aSinkOfYourOwnStartsOverAfterItThrew() {
    List<Row> rows = new ArrayList<>();
    AtomicBoolean failing = new AtomicBoolean();
    Node totals =
        step("totals", TOTALS)
            .write(
                Sinks.of(
                    change -> {
                      if (change.replacesAll()) {
                        rows.clear();
                      }
                      change.deleted().forEach(row -> assertThat(rows.remove(row)).isTrue());
                      if (failing.getAndSet(false)) {
                        throw new IOException("password=secret");
                      }
                      change.inserted().forEach(rows::add);
                    }));
    for (int id = 0; id < 5; id++) {
      sell(id, "shop " + id % 2, id);
      if (id == 2) {
        failing.set(true);
        assertThatThrownBy(totals::refresh)
            .isInstanceOf(SinkException.class)
            .hasMessageNotContaining("secret");
      }
      totals.refresh();
      assertThat(rows).containsExactlyInAnyOrderElementsOf(totals.rows());
    }
  }

  @Test
  void recordsWhatIsNotProvedAsSuch() {
    Map<String, String> properties = new HashMap<>();
    source
        .pipe(
            Transform.named("ids")
                .from("sales")
                .as("FROM sales")
                .ensures("unique(id)", "amount > 0")
                .onUnproved(OnUnproved.WARN))
        .write(Sinks.of(change -> properties.putAll(change.properties())))
        .refresh();

    assertThat(properties)
        .containsEntry("surety.format", "1")
        .containsEntry("surety.requires", "{\"sales\":[\"not_null(id)\",\"unique(id)\"]}")
        .containsEntry("surety.proved", "[\"unique(id)\",\"cannot raise\"]")
        .containsEntry("surety.unproved", "[\"amount > 0\"]");
  }

  @Test
  void anUnprovedClauseIsCheckedOnTheOutputBeforeAnythingIsWritten() {
    Node node =
        source.pipe(
            Transform.named("totals")
                .from("sales")
                .as(TOTALS)
                .ensures("total < 10")
                .onUnproved(OnUnproved.CHECK));
    sell(1, "north", 6);
    node.refresh();
    sell(2, "north", 6);

    assertThatThrownBy(node::refresh).hasMessageContaining("total < 10");

    assertThat(stored(node)).containsExactly(row("north", 1L, BigInteger.valueOf(6)));
  }

  @Test
  void threadsThatRaceNeitherLoseNorDoubleARow() throws Exception {
    Node all = step("all", "FROM sales").write(Sinks.memory());
    Node totals = all.pipe(TOTALS.replace("FROM sales", "FROM input"));
    ExecutorService pool = Executors.newFixedThreadPool(3);
    List<Callable<RefreshReport>> rounds = new ArrayList<>();
    for (int id = 0; id < 30; id++) {
      int own = id;
      rounds.add(
          () -> {
            sell(own, "shop " + own % 3, own);
            return totals.refresh();
          });
    }

    for (Future<RefreshReport> round : pool.invokeAll(rounds)) {
      round.get();
    }

    pool.shutdown();
    Refreshes.assertEqualsARecompute(totals);
  }

  @Test
  void aStoredNodesKeyNeedNotBeRead() {
    Node sizes =
        step("all_sales", "FROM sales")
            .write(Sinks.memory())
            .pipe(
                "SELECT n, count(*) AS shops FROM (SELECT shop, count(*) AS n FROM all_sales"
                    + " GROUP BY shop) GROUP BY n");
    sell(1, "north", 5);
    sell(2, "south", 7);
    sizes.refresh();
    sell(3, "north", 1);

    assertThat(sizes.refresh().last().action()).isEqualTo(Action.CHANGED);

    assertThat(stored(sizes)).containsExactlyInAnyOrder(row(1L, 1L), row(2L, 1L));
  }
}
