package dev.surety.testing;

import static java.util.Objects.requireNonNull;

import dev.surety.Node;
import dev.surety.PreconditionException;
import dev.surety.Result;
import dev.surety.internal.NodeAccess;

/** The assertions that compute rows, on one engine. {@link SuretyAssertions#on} makes them. */
public final class EngineAssertions {
  private final Engine engine;

  EngineAssertions(Engine engine) {
    this.engine = requireNonNull(engine);
  }

  /**
   * Asserts all that {@link #assertRun(Node, Inputs)} does, and that the contract is {@linkplain
   * SuretyAssertions#assertContract(Node) proved}. Returns the output.
   */
  public Records assertContract(Node node, Inputs data) {
    Records output = assertRun(node, data);
    Proofs.assertComplete(node);
    return output;
  }

  /**
   * Asserts all that {@link #assertRun(Node, Inputs, TestRows)} does, and that the contract is
   * {@linkplain SuretyAssertions#assertContract(Node) proved}. Returns the output.
   */
  public Records assertContract(Node node, Inputs data, TestRows expected) {
    Records output = assertRun(node, data, expected);
    Proofs.assertComplete(node);
    return output;
  }

  /**
   * Asserts that the data meets the preconditions, that no step raises on it, and that the rows of
   * every step meet its postconditions, whether or not those are proved. Returns the output.
   *
   * @throws IllegalArgumentException as {@link Inputs#applyTo} does
   */
  public Records assertRun(Node node, Inputs data) {
    if (data == null) {
      throw new IllegalArgumentException("there is no data to compute " + node.name() + " from");
    }
    Node fed = data.applyTo(node);
    try (Result result = engine.audit(fed)) {
      return Records.of(NodeAccess.get().table(node), result);
    } catch (PreconditionException e) {
      throw new AssertionError(
          node.name() + " fails on this data, on " + engine.name() + "\n" + e.getMessage(), e);
    }
  }

  /**
   * As {@link #assertRun(Node, Inputs)}, and asserts that the output is the expected bag: order
   * does not count, repeats do, and doubles are compared to 12 significant digits.
   */
  public Records assertRun(Node node, Inputs data, TestRows expected) {
    Records output = assertRun(node, data);
    String complaint = node.name() + " does not give the expected rows, on " + engine.name();
    Records typed;
    try {
      typed = expected.read(node);
    } catch (PreconditionException e) {
      throw new AssertionError(
          complaint + ": they do not have the types of " + node + "\n" + e.getMessage(), e);
    }
    new BagDifference(typed, output).assertNone(complaint);
    return output;
  }
}
