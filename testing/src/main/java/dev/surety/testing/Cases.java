package dev.surety.testing;

import dev.surety.Node;
import dev.surety.UnsupportedException;
import dev.surety.internal.NodeAccess;
import dev.surety.internal.check.WorldMaker;
import net.jqwik.api.Arbitrary;

/**
 * Generated inputs, for jqwik's properties.
 *
 * <pre>{@code
 * Arbitrary<Inputs> orders = cases(unitPrices);
 * }</pre>
 */
public final class Cases {
  private Cases() {}

  /**
   * Inputs for all the sources of a node, which meet its {@linkplain Node#preconditions()
   * preconditions}. Tables are small and mostly not empty. Values repeat, so that joins match and
   * ties occur, and lean to the boundaries of the types and of the constants in the steps and their
   * clauses. An input shrinks to fewer rows and plainer values, and still meets the preconditions.
   *
   * @throws UnsupportedException if it finds no row that meets the preconditions of some source
   */
  public static Arbitrary<Inputs> cases(Node node) {
    return new InputsArbitrary(
        new WorldMaker(NodeAccess.get().lineage(node), NodeAccess.get().table(node)));
  }
}
