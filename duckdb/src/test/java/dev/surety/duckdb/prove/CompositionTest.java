package dev.surety.duckdb.prove;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.contract.Policy;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.core.result.ClauseResult;
import dev.surety.core.result.ModelResult;
import dev.surety.core.result.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompositionTest {
  private static final String UNITS = "SELECT id, total // qty AS unit FROM orders";

  private final Script project =
      new Script(
          "orders(id INT NOT NULL, qty INT NOT NULL, total INT NOT NULL): unique(id); total >= 0; qty >= 0");

  @Test
  void aLinkIsProvedFromTheUpstreamPlanWithoutItsSayingSo() {
    project.model("big", "SELECT id, qty, total FROM orders WHERE total > qty");

    ModelResult below =
        project.model(
            "rest",
            "SELECT 1 // (total - qty) AS r FROM big",
            Map.of("big", List.of("total >= 1", "unique(id)")));

    assertThat(below.proved()).isTrue();
  }

  @Test
  void aBrokenLinkIsRefutedWithSourceRows() {
    project.model("copy", "FROM orders");

    ClauseResult link =
        project.model("below", "FROM copy", Map.of("copy", List.of("qty > 0"))).requires().get(0);

    assertThat(link.verdict()).isEqualTo(Verdict.REFUTED);
    assertThat(Lists.map(link.counterexample().inputs().keySet(), Table::name))
        .containsExactly("orders");
    assertThat(Script.texts(link.wouldHoldWith())).containsExactly("orders: qty > 0");
  }

  @Test
  void aModelsResultGuardsAFilterBelowIt() {
    project.model("filled", "FROM orders WHERE qty > 0");

    assertThat(project.model("below", "FROM filled WHERE total // qty > 1").proved()).isTrue();
  }

  @Test
  void oneModelsPreconditionIsNotItsSiblings() {
    project.model("careful", UNITS, Map.of("orders", List.of("qty > 0")));

    assertThat(project.model("careless", UNITS).safety().verdict()).isEqualTo(Verdict.REFUTED);
    assertThat(project.model("below", "FROM careful", "not_null(unit)").proved()).isTrue();
  }

  @Test
  void whatMayRaiseUpstreamIsNotReliedOnUnlessItIsChecked() {
    assertThat(
            project
                .with(Policy.OnUnproved.WARN)
                .model("warned", UNITS, "not_null(unit)")
                .ensures()
                .get(0)
                .verdict())
        .isEqualTo(Verdict.PROVED);
    project.with(Policy.OnUnproved.CHECK).model("checked", UNITS, "not_null(unit)");

    ModelResult belowWarned = project.model("a", "FROM warned", "not_null(unit)", "unique(id)");

    assertThat(Lists.map(belowWarned.ensures(), ClauseResult::verdict))
        .containsExactly(Verdict.UNKNOWN, Verdict.PROVED);
    assertThat(belowWarned.ensures().get(0).reason()).contains("warned");
    assertThat(project.model("b", "FROM checked", "not_null(unit)").proved()).isTrue();
  }

  @Test
  void whatMayRaiseUnderGroupingSetsIsNotReliedOnEither() {
    project.model(
        "rolled",
        "SELECT id, min(total // qty) AS unit FROM orders GROUP BY GROUPING SETS ((id), (id, qty))");

    assertThat(project.model("below", "FROM rolled", "not_null(unit)").proved()).isFalse();
  }

  @Test
  void preconditionsOfTwoUpstreamModelsMayContradictEachOther() {
    project.model("few", "FROM orders", Map.of("orders", List.of("qty < 5")));
    project.model("many", "FROM orders", Map.of("orders", List.of("qty > 5")));

    assertThat(project.model("both", "FROM few UNION ALL FROM many", "id = 7").contradictions())
        .hasSize(1);
  }

  @Test
  void anUnprovedClauseIsReliedOnOnlyIfItIsChecked() {
    project.with(Policy.OnUnproved.WARN).model("warned", "FROM orders", "qty > 5");
    project.with(Policy.OnUnproved.CHECK).model("checked", "FROM orders", "qty > 5");

    assertThat(project.model("a", "FROM warned", "qty > 1").ensures().get(0).verdict())
        .isEqualTo(Verdict.REFUTED);
    assertThat(project.model("b", "FROM checked", "qty > 1").proved()).isTrue();
  }

  @Test
  void whatRestsOnABrokenLinkIsNotHandedDown() {
    project.model("copy", "FROM orders");
    project
        .with(Policy.OnUnproved.WARN)
        .model("hopeful", "FROM copy", Map.of("copy", List.of("qty > 0")), "qty > 0");

    assertThat(project.model("below", "FROM hopeful", "qty > 0").ensures().get(0).verdict())
        .isEqualTo(Verdict.REFUTED);
  }

  @Test
  void anImpossibleLinkProvesNothing() {
    project.model("copy", "FROM orders");

    ModelResult below =
        project.model("below", "FROM copy", Map.of("copy", List.of("qty < 0")), "id = 7");

    assertThat(below.requires().get(0).verdict()).isEqualTo(Verdict.REFUTED);
    assertThat(below.ensures().get(0).verdict()).isEqualTo(Verdict.REFUTED);
  }

  @Test
  void anAssumedNeedIsPushedToTheSourceAndHandedDown() {
    project.model("renamed", "SELECT id, qty AS n, total FROM orders");
    project.with(
        new Policy(
            Policy.OnUnproved.ERROR,
            Map.of(FaultKind.DIVISION_BY_ZERO, Policy.OnInferred.WARN),
            Set.of()));

    ModelResult units = project.model("units", "SELECT total // n AS unit FROM renamed");

    assertThat(units.proved()).isTrue();
    assertThat(Script.texts(units.safety().assumed())).containsExactly("orders: qty <> 0");
    assertThat(project.model("below", "FROM units", "unit >= 0").proved()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "qty < 0",
        "qty > total AND total > qty",
        "qty IS NULL",
        "max_rows(0)",
        "qty % 2 = 2"
      })
  void preconditionsThatNoRowCanMeetProveNothing(String clause) {
    ModelResult result =
        project.model("m", "FROM orders", Map.of("orders", List.of(clause)), "id = 7");

    assertThat(result.contradictions()).singleElement().asString().contains("orders", clause);
    assertThat(result.ensures().get(0).verdict()).isEqualTo(Verdict.UNKNOWN);
  }

  @Test
  void aLongChainIsVerifiedModelByModel() {
    project.model("m0", "FROM orders");
    ModelResult last = null;
    for (int i = 1; i <= 200; i++) {
      last =
          project.model(
              "m" + i,
              "SELECT id, qty, total FROM m" + (i - 1) + " WHERE qty <> " + i,
              "unique(id)",
              "total >= 0");
    }

    assertThat(last.proved()).isTrue();
  }
}
