package dev.surety.core.prove;

import dev.surety.core.plan.Table;

/** What was proved of a model, to be carried into another {@link Verifier}. Immutable. */
public final class Verified {
  final Table table;
  final Upstream upstream;

  Verified(Table table, Upstream upstream) {
    this.table = table;
    this.upstream = upstream;
  }
}
