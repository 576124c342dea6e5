package dev.surety;

import static dev.surety.Shop.PAID;
import static dev.surety.Shop.rows;
import static dev.surety.dsl.Clauses.references;
import static dev.surety.dsl.Clauses.unique;
import static dev.surety.dsl.Functions.col;
import static dev.surety.dsl.Functions.param;
import static dev.surety.dsl.Functions.sum;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.dsl.Frame;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Transforms whose bodies and clauses are written in the DSL. */
class FrameTransformTest {
  private static final Transform REVENUE =
      Transform.named("revenue")
          .from("sales", "places")
          .as(
              (sales, places) ->
                  sales
                      .join(places, col("region").eq(places.col("id")))
                      .groupBy("name")
                      .agg(sum("total").as("revenue"))
                      .orderBy("name"))
          .requires("sales", col("total").gt(0))
          .ensures(col("revenue").gt(0), unique("name"));

  @TempDir Path folder = Path.of("");

  @Test
  void stepsInSqlAndInTheDslCompose() {
    Shop shop = new Shop(folder);
    Node revenue = shop.orders.pipe(PAID).pipe(REVENUE, shop.regions);

    assertThat(revenue.report().model().ensures())
        .extracting(ClauseReport::clause)
        .containsExactly("revenue > 0", "unique(name)");
    assertThat(rows(revenue.pipe(frame -> frame.filter(col("revenue").gt(10))).audit()))
        .containsExactly("north,15");
    assertThat(rows(revenue.pipe((a, b) -> a.unionAll(b), revenue))).hasSize(4);
    assertThatThrownBy(() -> shop.orders.pipe(frame -> frame).pipe(REVENUE, shop.regions))
        .isInstanceOf(CompositionException.class)
        .hasMessageContaining("FrameTransformTest.java:");
  }

  @Test
  void parametersReachTheBodyAndTheClauses() {
    Transform above =
        Transform.named("above")
            .from("t")
            .as(t -> t.filter(col("total").gt(param("least"))).select("total"))
            .ensures(col("total").gt(param("least")), col("total").gt(5));
    Node orders = new Shop(folder).orders;

    assertThat(rows(orders.pipe(above.param("least", 7)))).containsExactlyInAnyOrder("10", "100");
    assertThat(above.param("least", 1).verify(orders).proved()).isFalse();
    assertThatThrownBy(() -> orders.pipe(above)).isInstanceOf(BadInputException.class);
  }

  @Test
  void aHazardIsPlacedAtItsLineOfJava() {
    Report report =
        Surety.verify(tables -> tables.get("t").select(col("a").truncDiv(col("b")).as("q")))
            .table("t", "a BIGINT", "b BIGINT")
            .requires("t", col("a").ge(0))
            .report();

    assertThat(report.model().hazards())
        .singleElement()
        .satisfies(
            hazard ->
                assertThat(hazard.location().orElseThrow().file())
                    .isEqualTo("FrameTransformTest.java"));
  }

  @Test
  void aSourceTakesClausesInTheDsl() {
    Shop shop = new Shop(folder);
    Node orders =
        shop.orders
            .requires(references("region", "regions", "id"), shop.regions)
            .requires(col("total").gt(0));

    assertThat(orders.preconditions().get("orders"))
        .endsWith("region references regions(id)", "total > 0");
  }

  @Test
  void mistakesAreThrown() {
    Shop shop = new Shop(folder);
    List<Frame> leaked = new ArrayList<>();
    shop.regions.pipe(
        frame -> {
          leaked.add(frame);
          return frame;
        });

    assertThatThrownBy(() -> shop.orders.pipe(frame -> frame.select("totl")))
        .hasMessageContaining("did you mean total?");
    assertThatThrownBy(() -> shop.orders.pipe(frame -> leaked.get(0)))
        .hasMessageContaining("not_an_input");
    assertThatThrownBy(() -> shop.orders.requires(col("total").cast("DOUBLE").truncDiv(2).gt(0)))
        .isInstanceOf(BadInputException.class);
    assertThatThrownBy(() -> Transform.named("x").from("a", "b").as(a -> a))
        .hasMessageContaining("takes 1 frame");
    assertThatThrownBy(() -> PAID.param("p", new Object())).isInstanceOf(BadInputException.class);
  }
}
