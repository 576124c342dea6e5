package dev.surety.core.facts;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import java.util.List;
import java.util.Map;

/**
 * Any two rows on which a guard is TRUE, and which agree on some expressions, agree on some others.
 * A key is what the identity of the row depends on. NULL agrees with NULL.
 */
final class Dependency {
  final List<Expr> guard;
  final List<Expr> from;
  final List<Expr> to;

  /** Whether to agree is to be identical, on both sides, rather than to be equal. */
  final boolean exact;

  /** Whether it also holds between rows that a correlated plan gives for different outer rows. */
  final boolean universal;

  Dependency(List<Expr> guard, List<? extends Expr> from, List<? extends Expr> to, boolean exact) {
    this(guard, from, to, exact, false);
  }

  private Dependency(
      List<Expr> guard,
      List<? extends Expr> from,
      List<? extends Expr> to,
      boolean exact,
      boolean universal) {
    this.universal = universal;
    this.guard = guard;
    this.from = List.copyOf(from);
    this.to = List.copyOf(to);
    this.exact = exact;
  }

  static Dependency of(List<? extends Expr> from, Expr to) {
    return new Dependency(List.of(), from, List.of(to), false);
  }

  /** That the columns belong to the row that has this identity. */
  static Dependency ofRow(Column identity, List<? extends Expr> columns) {
    return new Dependency(List.of(), List.of(identity), columns, true);
  }

  Dependency under(List<Expr> conditions) {
    return withGuard(Lists.concat(conditions, guard));
  }

  Dependency withGuard(List<Expr> conditions) {
    return new Dependency(conditions, from, to, exact, universal);
  }

  Dependency asUniversal() {
    return new Dependency(guard, from, to, exact, true);
  }

  /** This dependency among the rows that also agree on a column. */
  Dependency given(Column column) {
    return new Dependency(guard, Lists.concat(from, List.of(column)), to, exact, universal);
  }

  Dependency rename(Map<Column, Column> names) {
    return new Dependency(
        Terms.rename(guard, names),
        Terms.rename(from, names),
        Terms.rename(to, names),
        exact,
        universal);
  }
}
