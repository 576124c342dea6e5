package dev.surety.core.prove;

import dev.surety.core.facts.Facts;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Table;
import dev.surety.core.value.ValueSet;
import javax.annotation.Nullable;

/** What was proved of a model, to be carried into other {@link Verifier}s, on any thread. */
public final class Verified {
  final Table table;
  final Upstream upstream;

  /** Guards the analyses of the verifier that made this, which its models share. */
  private final Object analyses;

  @Nullable private Facts facts;
  private boolean detached;

  Verified(Table table, Upstream upstream, Object analyses) {
    this.table = table;
    this.upstream = upstream.withoutFacts();
    this.analyses = analyses;
    this.facts = upstream.facts();
  }

  /** A set that holds every value of one of its columns. */
  public ValueSet values(Column column) {
    Facts known = facts();
    synchronized (analyses) {
      return known == null ? ValueSet.any(column.type()) : known.ofTable(table).values(column);
    }
  }

  /** The facts of its table, worked out when a later step first asks; null if it is opaque. */
  @Nullable
  Facts facts() {
    synchronized (analyses) {
      if (facts != null && !detached) {
        facts = facts.detached(table);
        detached = true;
      }
      return facts;
    }
  }
}
