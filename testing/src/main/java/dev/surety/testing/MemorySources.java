package dev.surety.testing;

import dev.surety.Node;
import dev.surety.Schema;
import dev.surety.Sources;

/**
 * Makes the sources of one test from rows in memory, and keeps those rows for its assertions.
 * {@link OnEachEngine} supplies a new one to each run of a test. Not thread-safe.
 */
public final class MemorySources {
  private Inputs inputs = Inputs.none();

  MemorySources() {}

  /**
   * A source that has these rows.
   *
   * @throws IllegalArgumentException if the name is taken, or a row does not have these columns
   */
  public Node table(String name, Schema schema, TestRows rows) {
    Node source = Inputs.of(name, rows).applyTo(Sources.table(name, schema));
    inputs = inputs.and(name, rows);
    return source;
  }

  /** The rows of all the sources made so far. */
  public Inputs inputs() {
    return inputs;
  }
}
