package dev.surety.core.change;

import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Case;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;

/**
 * One aggregate of a group, from its old value and its values on the deleted and inserted rows.
 *
 * <p>A count or an exact sum is old - deleted + inserted. The first step gives a part of the old
 * sum and the second the new one, so neither overflows. A sum that lost values, gained none and
 * comes to zero may be 0 or NULL. A least or greatest value stays unless a deleted row had it. No
 * condition here is ever NULL.
 */
final class Total {
  private final AggregateCall call;
  private final Expr old;
  private final Expr inserted;
  private final Expr deleted;

  /** {@code old} is NULL for a new group. */
  Total(AggregateCall call, Expr old, Expr inserted, Expr deleted) {
    this.call = call;
    this.old = old;
    this.inserted = inserted;
    this.deleted = deleted;
  }

  /** Sums of doubles are not, since their rounding would pile up. */
  static boolean isAdditive(AggregateCall call) {
    Type type = call.output().type();
    if (call.distinct() || !call.order().isEmpty()) {
      return false;
    }
    return isExtreme(call)
        ? call.arguments().size() == 1 && type.equalMeansIdentical() && !type.is(Type.Kind.OTHER)
        : isCount(call) || (call.name().equals("sum") && type.isExact());
  }

  private static boolean isExtreme(AggregateCall call) {
    return call.name().equals("min") || call.name().equals("max");
  }

  private static boolean isCount(AggregateCall call) {
    return call.name().equals("count") || call.name().equals("count_star");
  }

  /** The new value, where it {@link #isSure}. */
  Expr value() {
    if (isExtreme(call)) {
      return Case.of(Exprs.or(Exprs.isNull(old), beats(inserted, old)), inserted, old);
    }
    Expr none = Exprs.and(Exprs.isNull(old), Exprs.isNull(inserted));
    return isCount(call) ? sum() : Case.of(none, Literal.nullOf(old.type()), sum());
  }

  Expr isSure() {
    if (isCount(call)) {
      return Literal.TRUE;
    }
    return isExtreme(call)
        ? Exprs.or(Exprs.isNull(deleted), showsRows())
        : Exprs.or(Exprs.isNull(deleted), Exprs.isNotNull(inserted), showsRows());
  }

  /** Whether it shows that the group still has a row. */
  Expr showsRows() {
    return isExtreme(call)
        ? Exprs.and(Exprs.isNotNull(old), Exprs.or(Exprs.isNull(deleted), beats(old, deleted)))
        : Exprs.compare("<>", sum(), zero());
  }

  /** Whether it shows that the group has no row left. */
  Expr showsNoRows() {
    boolean countsAll = call.name().equals("count_star") && call.filter().equals(Literal.TRUE);
    return countsAll ? Exprs.not(showsRows()) : Literal.FALSE;
  }

  static Expr isPositive(Expr count) {
    return Exprs.compare(">", count, Literal.of(count.type(), 0));
  }

  private Expr beats(Expr one, Expr other) {
    return Exprs.isTrue(Exprs.compare(call.name().equals("min") ? "<" : ">", one, other));
  }

  private Expr sum() {
    Type type = old.type();
    return Call.of("+", type, Call.of("-", type, orZero(old), orZero(deleted)), orZero(inserted));
  }

  private Expr orZero(Expr value) {
    return Call.of("coalesce", value.type(), value, zero());
  }

  private Literal zero() {
    return Literal.of(old.type(), 0);
  }
}
