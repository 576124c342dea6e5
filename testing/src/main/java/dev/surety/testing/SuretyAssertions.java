package dev.surety.testing;

import dev.surety.Node;
import dev.surety.OnUnproved;
import dev.surety.core.plan.Lists;

/**
 * Assertions on nodes, for any test framework.
 *
 * <pre>{@code
 * assertContract(unitPrices);
 * assertContract(unitPrices, Inputs.of("orders", tuples(row(1, 2, 10))), tuples(row(1, 5)));
 * }</pre>
 *
 * <p>A failure is an {@link AssertionError} that lists the rows at fault. A mistake in the test
 * itself, such as a missing or extra table, is an {@link IllegalArgumentException}. Rows are
 * computed on DuckDB, unless {@link #on} chooses another engine.
 */
public final class SuretyAssertions {
  private SuretyAssertions() {}

  /**
   * Asserts that every step up to the node has its postconditions proved, and its preconditions on
   * other steps too, even where {@link OnUnproved} let it be built without. It reads no rows.
   */
  public static void assertContract(Node node) {
    Proofs.assertComplete(node);
  }

  /** As {@link EngineAssertions#assertContract(Node, Inputs)}, on DuckDB. */
  public static Records assertContract(Node node, Inputs data) {
    return on(Engine.duckDb()).assertContract(node, data);
  }

  /** As {@link EngineAssertions#assertContract(Node, Inputs, TestRows)}, on DuckDB. */
  public static Records assertContract(Node node, Inputs data, TestRows expected) {
    return on(Engine.duckDb()).assertContract(node, data, expected);
  }

  /** As {@link EngineAssertions#assertRun(Node, Inputs)}, on DuckDB. */
  public static Records assertRun(Node node, Inputs data) {
    return on(Engine.duckDb()).assertRun(node, data);
  }

  /** As {@link EngineAssertions#assertRun(Node, Inputs, TestRows)}, on DuckDB. */
  public static Records assertRun(Node node, Inputs data, TestRows expected) {
    return on(Engine.duckDb()).assertRun(node, data, expected);
  }

  /** The assertions with data, on a chosen engine. */
  public static EngineAssertions on(Engine engine) {
    return new EngineAssertions(engine);
  }

  /**
   * Asserts that {@link #assertRun(Node, Inputs)} passes on every {@linkplain Engine#installed()
   * installed} engine, with the same bag of rows, and returns DuckDB's. While DuckDB is the only
   * one, there is nothing to compare.
   */
  public static Records assertEnginesAgree(Node node, Inputs data) {
    Engine reference = Engine.duckDb();
    Records expected = on(reference).assertRun(node, data);
    for (Engine engine : Lists.filter(Engine.installed(), engine -> !engine.equals(reference))) {
      new BagDifference(expected, on(engine).assertRun(node, data))
          .assertNone(
              node.name()
                  + " gives other rows on "
                  + engine.name()
                  + " than on "
                  + reference.name());
    }
    return expected;
  }
}
