package dev.surety.testing;

import static dev.surety.testing.Shop.BY_REGION;
import static dev.surety.testing.Shop.DATA;
import static dev.surety.testing.Shop.ORDERS;
import static dev.surety.testing.Shop.REGIONS;
import static dev.surety.testing.SuretyAssertions.assertContract;
import static dev.surety.testing.SuretyAssertions.assertRun;
import static dev.surety.testing.TestRows.maps;
import static dev.surety.testing.TestRows.row;
import static dev.surety.testing.TestRows.tuples;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.Node;
import dev.surety.OnUnproved;
import dev.surety.Schema;
import dev.surety.Sinks;
import dev.surety.Sources;
import dev.surety.Transform;
import dev.surety.arrow.ArrowSources;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AssertionsTest {
  private static final Transform HOPEFUL =
      Transform.named("hopeful").from("orders").as("SELECT * FROM orders").ensures("total > 0");

  private static AbstractThrowableAssert<?, ?> assertFails(ThrowingCallable assertion) {
    return assertThatThrownBy(assertion).isInstanceOf(AssertionError.class);
  }

  @Test
  void rowsForAStoredNodeStandInForItsSources() {
    Node counts =
        ORDERS
            .pipe(
                Transform.named("counts")
                    .from("orders")
                    .as("SELECT region, count(*) AS n FROM orders GROUP BY region"))
            .write(Sinks.memory());
    Node shares = counts.pipe("SELECT 100 // n AS share FROM counts");

    assertContract(shares, Inputs.of("counts", tuples(row(1, 4))), tuples(row(25)));

    assertFails(() -> assertRun(shares, Inputs.of("counts", tuples(row(1, 0)))))
        .hasMessageContaining("n >= 1");
    assertFails(() -> assertRun(shares, Inputs.of("counts", tuples(row(1, 4), row(1, 5)))))
        .hasMessageContaining("unique(region)");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> assertRun(shares, Inputs.of("counts", tuples()).and("orders", tuples())))
        .withMessageContaining("extra: [orders]");
  }

  @Test
  void aProvedPipelineAndASourceHaveTheirContracts() {
    assertThatCode(() -> assertContract(BY_REGION)).doesNotThrowAnyException();
    assertThatCode(() -> assertContract(ORDERS)).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @EnumSource(names = {"WARN", "CHECK"})
  void anUnprovedPostconditionFailsHoweverFarUpstream(OnUnproved lenient) {
    Node node = ORDERS.pipe(HOPEFUL.onUnproved(lenient)).pipe("SELECT id FROM input");

    assertFails(() -> assertContract(node))
        .hasMessageContaining("refuted: hopeful ensures total > 0")
        .hasMessageContaining("breaks it");
  }

  @ParameterizedTest
  @EnumSource(names = {"WARN", "CHECK"})
  void anUnprovedLinkFails(OnUnproved lenient) {
    Node node = ORDERS.pipe("SELECT * FROM orders").pipe(Shop.REVENUE.onUnproved(lenient), REGIONS);

    assertFails(() -> assertContract(node))
        .hasMessageContaining("refuted: revenue requires of step_1: total > 0");
  }

  @Test
  void returnsTheOutput() {
    Records output = assertContract(BY_REGION, DATA);

    assertThat(output.columns()).containsExactly("name", "revenue");
    assertThat(output.column("NAME")).containsExactlyInAnyOrder("north", "south");
    assertThat(output.tuples()).contains(row("north", BigInteger.valueOf(15)));
    assertThat(output.maps()).contains(Map.of("name", "south", "revenue", BigInteger.valueOf(7)));
    assertThatIllegalArgumentException().isThrownBy(() -> output.column("total"));
  }

  @Test
  void takesRowsAsTuplesMapsSourcesAndOutputs(@TempDir Path folder) throws IOException {
    Path file = Files.write(folder.resolve("any.csv"), List.of("total,id,region", "4,1,2"));
    Node csv = Sources.file("any", file, Schema.of("id INT", "region INT", "total INT"));
    TestRows written = maps(Map.of("ID", 1, "total", 4, "region", 2), Map.of("id", 2, "total", 9));
    Records computed = assertRun(ORDERS, Shop.data(written));

    for (TestRows orders : List.of(written, TestRows.of(csv), computed)) {
      assertThat(
              assertContract(
                      BY_REGION, Shop.data(orders), maps(Map.of("name", "south", "revenue", 4)))
                  .size())
          .isOne();
    }
    assertThat(assertContract(csv, Inputs.of(csv), tuples(row(1, 2, 4))).size()).isOne();
    assertThat(Shop.data(written).read(ORDERS).tuples())
        .containsExactly(row(1L, 2L, 4L), row(2L, null, 9L));
  }

  @Test
  void takesArrowAsDataAndAsExpectedRows() {
    Node numbers = Sources.table("numbers", Schema.of("n BIGINT NOT NULL"));
    try (BufferAllocator allocator = new RootAllocator();
        IntVector cells = new IntVector("n", allocator)) {
      cells.setSafe(0, 4);
      cells.setSafe(1, -4);
      cells.setValueCount(2);
      Node arrow = ArrowSources.of("numbers", VectorSchemaRoot.of(cells));
      Node negated = numbers.requires("n > -9").pipe("SELECT -n AS n FROM numbers");

      assertThat(assertContract(negated, Inputs.of(arrow), TestRows.of(arrow)).column("n"))
          .containsExactly(-4L, 4L);
      assertFails(() -> assertContract(numbers.requires("n > 0"), Inputs.of(arrow)))
          .hasMessageContaining("-4");
    }
  }

  @Test
  void listsTheRowsThatBreakAPreconditionOrAType() {
    assertFails(() -> assertContract(BY_REGION, Shop.data(tuples(row(1, 77, 10), row(2, 1, 5)))))
        .hasMessageContaining("1 row breaks region references regions(id)")
        .hasMessageContaining("77");
    assertFails(() -> assertContract(BY_REGION, Shop.data(tuples(row(1, 1, "ten")))))
        .hasMessageContaining("total BIGINT")
        .hasMessageContaining("ten");
  }

  @Test
  void listsTheRowsThatBreakAPostconditionOfAnyStep() {
    Node node = ORDERS.pipe(HOPEFUL.onUnproved(OnUnproved.WARN)).pipe("SELECT id FROM input");

    assertFails(() -> assertRun(node, DATA))
        .hasMessageContaining("hopeful: 1 row breaks total > 0")
        .hasMessageContaining("-3");
  }

  @Test
  void goodRowsDoNotStandInForAProof() {
    Node node = ORDERS.pipe(HOPEFUL.onUnproved(OnUnproved.CHECK));
    TestRows good = tuples(row(1, 1, 10));

    assertThat(assertRun(node, Shop.data(good), good).size()).isOne();
    assertFails(() -> assertContract(node, Shop.data(good))).hasMessageContaining("not proved");
    assertFails(() -> assertContract(node, Shop.data(good), good))
        .hasMessageContaining("not proved");
  }

  @Test
  void aStepThatRaisesFails() {
    Node node =
        ORDERS.pipe(
            Transform.named("share")
                .from("orders")
                .as("SELECT 1 / total AS share FROM orders")
                .onUnproved(OnUnproved.WARN));

    assertFails(() -> assertRun(node, Shop.data(tuples(row(1, 1, 0)))))
        .hasMessageContaining("division_by_zero");
  }

  @Test
  void listsMissingAndUnexpectedRows() {
    assertFails(() -> assertContract(BY_REGION, DATA, tuples(row("south", 7), row("north", 16))))
        .hasMessage(
            String.join(
                "\n",
                "revenue does not give the expected rows, on duckdb",
                "",
                "missing:",
                "name  | revenue",
                "------+--------",
                "north |      16",
                "(1 row)",
                "",
                "unexpected:",
                "name  | revenue",
                "------+--------",
                "north |      15",
                "(1 row)"));
    assertFails(() -> assertContract(BY_REGION, DATA, tuples(row("south", 7), row("north", 15.4))))
        .hasMessageContaining("15.4");
  }

  @Test
  void mistakesInTheTestAreIllegalArguments() {
    Map<String, ThrowingCallable> mistakes =
        Map.of(
            "missing: [regions]", () -> assertContract(BY_REGION, Inputs.of("orders", tuples())),
            "extra: [paid]", () -> assertContract(BY_REGION, DATA.and("paid", tuples())),
            "needs rows for", () -> assertContract(BY_REGION, Inputs.none(), tuples()),
            "no data", () -> assertContract(BY_REGION, null, tuples()),
            "two sets of rows", () -> DATA.and("ORDERS", tuples()),
            "orders, row 1: there are 2 values for 3 columns",
                () -> assertContract(BY_REGION, Shop.data(tuples(row(1, 2)))),
            "revenue, row 1: there is no column total",
                () -> assertContract(BY_REGION, DATA, maps(Map.of("total", 1))),
            "there are two values for",
                () -> assertContract(BY_REGION, Shop.data(maps(Map.of("id", 1, "ID", 1)))),
            "not a source that has rows", () -> TestRows.of(ORDERS));

    mistakes.forEach(
        (message, mistake) ->
            assertThatIllegalArgumentException()
                .isThrownBy(mistake)
                .withMessageContaining(message));
  }
}
