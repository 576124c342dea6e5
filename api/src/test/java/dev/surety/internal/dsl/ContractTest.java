package dev.surety.internal.dsl;

import static dev.surety.dsl.Clauses.deterministic;
import static dev.surety.dsl.Clauses.disjoint;
import static dev.surety.dsl.Clauses.maxRows;
import static dev.surety.dsl.Clauses.notNull;
import static dev.surety.dsl.Clauses.references;
import static dev.surety.dsl.Clauses.sameCount;
import static dev.surety.dsl.Clauses.unique;
import static dev.surety.dsl.Functions.abs;
import static dev.surety.dsl.Functions.col;
import static dev.surety.dsl.Functions.exists;
import static dev.surety.dsl.Functions.lit;
import static dev.surety.internal.dsl.Tables.T;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.surety.ClauseReport;
import dev.surety.Hazard;
import dev.surety.ModelReport;
import dev.surety.Node;
import dev.surety.Schema;
import dev.surety.Sources;
import dev.surety.Transform;
import dev.surety.UnsupportedException;
import dev.surety.Verdict;
import dev.surety.dsl.Clause;
import dev.surety.dsl.Expression;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Clauses and frames, as the prover meets them. */
class ContractTest {
  private static final Node SALES =
      Sources.table(
          "sales",
          Schema.of(
              "id BIGINT NOT NULL",
              "qty INTEGER NOT NULL",
              "total BIGINT NOT NULL",
              "rate DOUBLE"));

  static Stream<Arguments> clauses() {
    return Stream.of(
        arguments(
            "qty > 0 AND (total >= 0 OR id = 1)",
            col("qty").gt(0).and(col("total").ge(0).or(col("id").eq(1)))),
        arguments("not_null(id, rate)", notNull("id", "rate")),
        arguments("unique(id, qty)", unique("id", "qty")),
        arguments("unique(abs(rate))", unique(abs(col("rate")))),
        arguments("qty references sales(id)", references("qty", "sales", "id")),
        arguments(
            "(id, qty) references sales(total, id)",
            references(List.of("id", "qty"), "sales", List.of("total", "id"))),
        arguments("disjoint(qty, total)", disjoint("qty", "total")),
        arguments("disjoint(qty, total) by (id)", disjoint("qty", "total", "id")),
        arguments("max_rows(3)", maxRows(3)),
        arguments("same_count(sales)", sameCount("sales")),
        arguments("deterministic", deterministic()),
        arguments(
            "unique(id) where qty > 0 AND total < 9",
            unique("id").where(col("qty").gt(0)).where(col("total").lt(9))),
        arguments(
            "CAST(id AS VARCHAR) <> ' where ''' where rate IS NULL",
            col("id").cast("TEXT").ne(" where '").where(col("rate").isNull())));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("clauses")
  void aClauseIsItsText(String text, Clause clause) {
    ClauseReport report =
        Transform.named("all")
            .from("sales")
            .as(sales -> sales)
            .ensures(clause)
            .verify(SALES)
            .model()
            .ensures()
            .get(0);

    assertThat(report.clause()).isEqualTo(text);
    assertThat(report.verdict()).isNotEqualTo(Verdict.UNKNOWN);
  }

  @Test
  void quotesNames() {
    assertThat(references("select", "a\"b", "c d"))
        .hasToString("\"select\" references \"a\"\"b\"(\"c d\")");
  }

  @Test
  void aColumnIsNeverAForm() {
    ModelReport report =
        Transform.named("flags")
            .from("sales")
            .as(sales -> sales.select(lit(false).as("deterministic"), lit(true).as("equivalent")))
            .ensures(col("deterministic"), col("equivalent"))
            .verify(SALES)
            .model();

    assertThat(report.ensures())
        .extracting(ClauseReport::verdict)
        .containsExactly(Verdict.REFUTED, Verdict.PROVED);
  }

  @Test
  void refusesWhatTextCannotSay() {
    assertThatThrownBy(() -> FrameAccess.text(exists(T))).isInstanceOf(UnsupportedException.class);
    assertThatThrownBy(() -> SALES.requires(col("rate").truncDiv(2).gt(0)))
        .hasMessageContaining("truncDiv takes integers");
  }

  @Test
  void aHazardNamesItsLine() {
    int line = MistakeTest.nextLine();
    Expression unit = col("total").truncDiv(col("qty"));

    ModelReport report =
        Transform.named("units")
            .from("sales")
            .as(sales -> sales.select(unit.as("unit")))
            .verify(SALES)
            .model();

    assertThat(report.hazards()).extracting(Hazard::kind).contains("division_by_zero");
    assertThat(report.hazards())
        .allMatch(
            hazard ->
                hazard
                    .location()
                    .orElseThrow()
                    .toString()
                    .equals("ContractTest.java:" + line + ":1"));
  }

  @Test
  void provesWhatSetsTheDivisionsApart() {
    ModelReport report =
        Transform.named("parts")
            .from("sales")
            .as(
                sales ->
                    sales.select(
                        col("total"),
                        col("total").floorDiv(7).as("q"),
                        col("total").floorMod(7).as("floored"),
                        col("total").truncMod(7).as("truncated")))
            .ensures(
                col("floored").between(0, 6),
                col("q").lt(0).where(col("total").lt(0)),
                col("truncated").ge(0))
            .verify(SALES)
            .model();

    assertThat(report.safety()).isEqualTo(Verdict.PROVED);
    assertThat(report.ensures())
        .extracting(ClauseReport::verdict)
        .containsExactly(Verdict.PROVED, Verdict.PROVED, Verdict.REFUTED);
  }

  @Test
  void timesAreInTheZoneOfTheSource() {
    Node events =
        Sources.table(
            "events", Schema.of("seen TIMESTAMPTZ NOT NULL").inZone(ZoneId.of("Asia/Tokyo")));
    Expression seen = col("seen");

    ModelReport report =
        Transform.named("recent")
            .from("events")
            .as(all -> all.filter(seen.ge(Instant.parse("2022-01-01T00:00:00Z"))))
            .ensures(seen.ge("2022-01-01 09:00:00"), seen.gt("2022-01-01 09:00:00"))
            .verify(events)
            .model();

    assertThat(report.ensures())
        .extracting(ClauseReport::verdict)
        .containsExactly(Verdict.PROVED, Verdict.REFUTED);
  }
}
