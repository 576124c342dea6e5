package dev.surety.sql.bind;

import dev.surety.core.plan.Rel;

/** The rows of a FROM, or of one of its tables, and the names of their columns. */
final class From {
  final Rel plan;
  final Scope scope;

  From(Rel plan, Scope scope) {
    this.plan = plan;
    this.scope = scope;
  }
}
