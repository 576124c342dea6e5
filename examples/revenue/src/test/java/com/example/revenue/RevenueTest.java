package com.example.revenue;

import static dev.surety.testing.Cases.cases;
import static dev.surety.testing.SuretyAssertions.assertContract;
import static dev.surety.testing.TestRows.row;
import static dev.surety.testing.TestRows.tuples;

import dev.surety.Node;
import dev.surety.testing.Inputs;
import java.nio.file.Path;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class RevenueTest {
  private static final Node BEST = Revenue.pipeline(Path.of("data"));

  @Test
  void everyStepIsProved() {
    assertContract(BEST);
  }

  @Test
  void onlyPaidOrdersCount() {
    Inputs data =
        Inputs.of("regions", tuples(row(1, "north"), row(2, "south")))
            .and(
                "orders",
                tuples(row(1, 1, 10, "paid"), row(2, 1, 5, "paid"), row(3, 2, 99, "open")));

    assertContract(BEST, data, tuples(row("north", 15)));
  }

  @Property(tries = 20, seed = "1")
  void theContractHoldsOnGeneratedRows(@ForAll("inputs") Inputs data) {
    assertContract(BEST, data);
  }

  @Provide
  Arbitrary<Inputs> inputs() {
    return cases(BEST);
  }
}
