package dev.surety.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;

import dev.surety.core.contract.Policy;
import dev.surety.core.engine.Breach;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Lists;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunnerTest {
  private static final String ORDERS = "id,qty,total 1,2,10 2,0,30 3,5,50";

  private Pipeline pipeline;

  @BeforeEach
  void start(@TempDir Path folder) {
    pipeline = new Pipeline(folder);
  }

  @Test
  void aModelsResultGuardsThoseThatReadIt() throws IOException {
    pipeline.source("orders", ORDERS);
    pipeline.model("kept", "FROM orders WHERE qty <> 0");
    pipeline.model("m", "SELECT id FROM kept WHERE ln(qty) > 0 ORDER BY id DESC");

    assertThat(pipeline.run("m", false)).containsExactly("3", "1");
  }

  @Test
  void refusesABatchWithEveryBrokenPreconditionOfTheLineage() throws IOException {
    pipeline.source("shops", "id 1 2", "max_rows(1)");
    pipeline.source(
        "orders",
        ORDERS + " 3,0,",
        "not_null(total)",
        "unique(id)",
        "id references shops(id)",
        "same_count(shops)",
        "id > 0");
    pipeline
        .model("up", "FROM orders")
        .requires("orders", "qty > 0")
        .requires("orders", "unique(id)");
    pipeline
        .model("m", "SELECT error('computed') FROM up")
        .assumes("orders", "total < 50 where qty > 0");

    List<Breach> breaches = refusal("m", true).breaches();

    assertThat(breaches)
        .extracting(Breach::summary)
        .containsExactlyInAnyOrder(
            "orders: 1 row breaks not_null(total)",
            "orders: 2 rows break unique(id)",
            "orders: 2 rows break id references shops(id)",
            "orders: 2 rows break same_count(shops)",
            "orders: 2 rows break qty > 0",
            "orders: 1 row breaks total < 50 where qty > 0",
            "shops: 1 row breaks max_rows(1)");
    Breach need = Lists.filter(breaches, breach -> breach.role() == Breach.Role.NEEDS).get(0);
    assertThat(need.sample().cells())
        .containsExactly(Lists.map(List.of("3", "5", "50"), Optional::of));
  }

  @Test
  void ignoresWhatTheModelDoesNotRead() throws IOException {
    pipeline.source("orders", ORDERS);
    pipeline.source("other", "id 1.5");
    pipeline.model("sibling", "FROM orders, other").requires("orders", "qty > 0").mayRaise();
    pipeline.model("m", "SELECT count(*) FROM orders");

    assertThat(pipeline.run("m", false)).containsExactly("3");
  }

  @Test
  void whatIsNotProvedUpstreamRunsOnlyUnverified() throws IOException {
    pipeline.source("orders", ORDERS);
    pipeline
        .model("up", "SELECT total // qty AS unit FROM orders")
        .mayRaise()
        .ensuresUnproved("unit > 7");
    pipeline.model("m", "FROM up");

    assertThat(refusal("m", false))
        .hasMessage("model up is not proved: ensures unit > 7; it may raise");
    assertThat(pipeline.run("m", true)).containsExactly("5", "null", "10");
  }

  @Test
  void warnRunsAsDuckDbDoes() throws IOException {
    pipeline.source("orders", ORDERS);
    pipeline
        .model("m", "SELECT total // qty AS unit FROM orders")
        .onUnproved(Policy.OnUnproved.WARN)
        .mayRaise()
        .ensuresUnproved("unit > 7");

    assertThat(pipeline.run("m", false)).containsExactly("5", "null", "10");
  }

  @Test
  void checkTestsTheOutputBeforeItIsRead() throws IOException {
    pipeline.source("orders", ORDERS);
    pipeline
        .model("good", "FROM orders")
        .onUnproved(Policy.OnUnproved.CHECK)
        .ensuresUnproved("unique(qty)");
    pipeline
        .model("bad", "FROM good")
        .onUnproved(Policy.OnUnproved.CHECK)
        .ensuresUnproved("qty > 0");
    pipeline.model("m", "SELECT ln(qty) FROM bad");

    assertThat(pipeline.run("good", false)).hasSize(3);
    assertThat(refusal("m", false).breaches())
        .extracting(Breach::summary, Breach::role)
        .containsExactly(tuple("bad: 1 row breaks qty > 0", Breach.Role.ENSURES));
  }

  @Test
  void checkRaisesEvenOnAColumnThatNothingReads() throws IOException {
    pipeline.source("orders", ORDERS);
    pipeline
        .model("up", "SELECT id, total // qty AS unit FROM orders")
        .onUnproved(Policy.OnUnproved.CHECK)
        .mayRaise();
    pipeline.model("m", "SELECT id FROM up LIMIT 1");

    assertThat(refusal("m", false))
        .hasMessage("computing up raised: division_by_zero: total // qty");
  }

  @Test
  void whatCannotBeCheckedOrHasNoPlanIsRefused() throws IOException {
    pipeline.source("orders", ORDERS);
    pipeline
        .model("any", "FROM orders LIMIT 1")
        .onUnproved(Policy.OnUnproved.CHECK)
        .ensuresUnproved("deterministic");
    pipeline.model("opaque", "FROM orders").unsupported();
    pipeline.model("m", "FROM opaque");

    assertThat(refusal("any", false).kind()).isEqualTo(RunException.Kind.UNSUPPORTED);
    assertThat(pipeline.run("any", true)).hasSize(1);
    assertThat(refusal("m", true).kind()).isEqualTo(RunException.Kind.UNSUPPORTED);
  }

  @Test
  void linksAndNeedsAreCheckedOnTheRowsOfTheModel() throws IOException {
    pipeline.source("orders", ORDERS);
    pipeline.model("up", "SELECT sum(qty) AS n FROM orders");
    pipeline.model("linked", "FROM up").onUnproved(Policy.OnUnproved.WARN).requires("up", "n > 7");
    pipeline.model("needy", "FROM up").assumes("up", "n < 7");
    pipeline.model("fine", "FROM up").requires("up", "n = 7");

    assertThat(refusal("linked", false)).hasMessage("up: 1 row breaks n > 7");
    assertThat(refusal("needy", false)).hasMessage("up: 1 row breaks n < 7");
    assertThat(refusal("fine", false).kind()).isEqualTo(RunException.Kind.NOT_PROVED);
    assertThat(pipeline.run("fine", true)).containsExactly("7");
  }

  @Test
  void aSourceMayReferToAModelThatReadsIt() throws IOException {
    pipeline.source("people", "id,boss 1, 2,1 3,2", "boss references heads(id)");
    pipeline.model("heads", "FROM people WHERE boss IS NULL");
    pipeline.model("m", "FROM people");

    assertThat(refusal("m", false)).hasMessage("people: 1 row breaks boss references heads(id)");
  }

  @Test
  void allReadersOfAModelSeeTheSameRowsAndTheSameTime() throws IOException {
    pipeline.source("orders", ORDERS);
    pipeline.model("drawn", "SELECT random() AS r FROM orders");
    pipeline
        .model("early", "SELECT r, now() AS t FROM drawn")
        .onUnproved(Policy.OnUnproved.CHECK)
        .ensuresUnproved("r < 1");
    pipeline.model("m", "SELECT count(*) FROM early JOIN drawn USING (r) WHERE t = now()");

    assertThat(pipeline.run("m", false)).containsExactly("3");
  }

  /** The file is too large to be kept whole, and each query reads one column in its own way. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT max(b) FROM t",
        "SELECT * EXCLUDE (id, a) FROM t LIMIT 1",
        "SELECT max(b) FROM (FROM t UNION ALL FROM t)",
        "SELECT max(b) FROM (FROM t INTERSECT FROM t)",
        "WITH c AS (FROM t) SELECT max(b) FROM c",
        "SELECT 700000 WHERE 700000 IN (SELECT b FROM t)",
        "SELECT (SELECT t.b) FROM t LIMIT 1",
        "SELECT max(b) FROM up",
      })
  void keepsTheColumnsThatARunReads(String sql) throws IOException {
    pipeline.source("t", "id,a,b" + " 100000,400000,700000".repeat(55_000), "a = 400000");
    pipeline.model("up", "FROM t");
    pipeline.model("m", sql);

    assertThat(pipeline.run("m", false)).containsExactly("700000");
  }

  private RunException refusal(String model, boolean unverified) {
    return catchThrowableOfType(() -> pipeline.run(model, unverified), RunException.class);
  }
}
