package dev.surety.core.witness;

import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Frame;
import dev.surety.core.plan.Interval;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.SortKey;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TypeTerms;
import java.math.BigDecimal;
import java.util.List;
import javax.annotation.Nullable;

/** The first and last positions of one row's frame. The frame is empty if they cross. */
final class FrameBounds {
  static final long MICROS_PER_DAY = 86_400_000_000L;

  final Term start;
  final Term end;

  private final Relation owner;
  private final Ordering ordering;
  private final List<SortKey> order;
  private final Frame frame;
  private final Row row;

  FrameBounds(Relation owner, Ordering ordering, List<SortKey> order, Frame frame, Row row) {
    this.owner = owner;
    this.ordering = ordering;
    this.order = order;
    this.frame = frame;
    this.row = row;
    Term first = position(frame.start(), true);
    Term last = position(frame.end(), false);
    this.start = first.ge(1).ite(first, Term.of(1));
    this.end = last.le(ordering.size(row)).ite(last, ordering.size(row));
  }

  static boolean isWholePartition(Frame frame, List<SortKey> order) {
    // Without an order, all rows are peers of the current one.
    Frame.Edge same =
        order.isEmpty() && frame.unit() != Frame.Unit.ROWS ? Frame.Edge.CURRENT_ROW : null;
    return frame.exclusion() == Frame.Exclusion.NO_OTHERS
        && (frame.start().edge() == Frame.Edge.UNBOUNDED_PRECEDING || frame.start().edge() == same)
        && (frame.end().edge() == Frame.Edge.UNBOUNDED_FOLLOWING || frame.end().edge() == same);
  }

  /** The value of a numeric literal; null for any other expression. */
  @Nullable
  static BigDecimal constant(@Nullable Expr expr) {
    return expr instanceof Literal && expr.type().isExact() ? ((Literal) expr).number() : null;
  }

  private Term position(Frame.Bound bound, boolean isStart) {
    Frame.Edge edge = bound.edge();
    if (edge == Frame.Edge.UNBOUNDED_PRECEDING || edge == Frame.Edge.UNBOUNDED_FOLLOWING) {
      return edge == Frame.Edge.UNBOUNDED_PRECEDING ? Term.of(1) : ordering.size(row);
    }
    Term current = frame.unit() == Frame.Unit.ROWS ? ordering.position(row) : peerEdge(isStart);
    if (edge == Frame.Edge.CURRENT_ROW) {
      return current;
    }
    BigDecimal rows = constant(bound.offset());
    int direction = edge == Frame.Edge.PRECEDING ? -1 : 1;
    if (frame.unit() == Frame.Unit.ROWS && rows != null) {
      return current.plus(Term.integer(rows).times(direction));
    }
    Term unknown =
        owner.formula.apply(
            List.of(owner.symbol, bound, isStart),
            "bound",
            TermSort.INT,
            Lists.concat(owner.context(), row.identity()));
    BigDecimal distance = distance(bound);
    if ((distance != null && distance.signum() >= 0) || (rows != null && rows.signum() >= 0)) {
      owner.formula.axiom(row.exists().implies(unknown.minus(current).times(direction).ge(0)));
    }
    return unknown;
  }

  private Term peerEdge(boolean isStart) {
    return isStart ? ordering.firstPeer(row) : ordering.lastPeer(row);
  }

  /** A RANGE offset in the units of the order's key, where that is a plain subtraction. */
  @Nullable
  private BigDecimal distance(Frame.Bound bound) {
    if (frame.unit() != Frame.Unit.RANGE
        || order.size() != 1
        || !(bound.offset() instanceof Literal)) {
      return null;
    }
    Type type = order.get(0).value().type();
    Object offset = ((Literal) bound.offset()).value();
    if (offset instanceof Interval
        && ((Interval) offset).months() == 0
        && ((Interval) offset).days() >= 0
        && ((Interval) offset).micros() >= 0) {
      Interval interval = (Interval) offset;
      BigDecimal micros =
          BigDecimal.valueOf(interval.days())
              .multiply(BigDecimal.valueOf(MICROS_PER_DAY))
              .add(BigDecimal.valueOf(interval.micros()));
      if (type.is(Type.Kind.DATE)) {
        return interval.micros() == 0 ? BigDecimal.valueOf(interval.days()) : null;
      }
      return type.is(Type.Kind.TIMESTAMP) ? micros : null;
    }
    BigDecimal number = constant(bound.offset());
    boolean fits =
        number != null && type.isExact() && number.stripTrailingZeros().scale() <= type.scale();
    return number != null && fits ? number.movePointRight(type.scale()) : null;
  }

  Term contains(Row other) {
    Term inside =
        ordering.samePartition(row, other).and(ordering.position(other).between(start, end));
    switch (frame.exclusion()) {
      case CURRENT_ROW:
        return inside.and(other.isSameRow(row).not());
      case GROUP:
        return inside.and(ordering.arePeers(row, other).not());
      case TIES:
        return inside.and(ordering.arePeers(row, other).implies(other.isSameRow(row)));
      default:
        return inside;
    }
  }

  /** States how far, by the order's key, the members of a RANGE frame are from the current row. */
  void stateDistances(Group group) {
    stateDistance(group, frame.start(), true);
    stateDistance(group, frame.end(), false);
    BigDecimal from = ahead(frame.start());
    BigDecimal to = ahead(frame.end());
    if (from != null && to != null && ordering.hasNoTies()) {
      // Each member has a key of its own. A row whose key is NULL is its own frame.
      group.state(group.size.le(Term.integer(to.subtract(from).max(BigDecimal.ZERO)).plus(1)));
    }
  }

  /** How far after the current row's key a RANGE bound lies; null if that is not known. */
  @Nullable
  private BigDecimal ahead(Frame.Bound bound) {
    if (bound.edge() == Frame.Edge.CURRENT_ROW) {
      return frame.unit() == Frame.Unit.RANGE ? BigDecimal.ZERO : null;
    }
    BigDecimal distance = distance(bound);
    return distance != null && bound.edge() == Frame.Edge.PRECEDING ? distance.negate() : distance;
  }

  private void stateDistance(Group group, Frame.Bound bound, boolean isStart) {
    BigDecimal distance = distance(bound);
    if (distance == null) {
      return;
    }
    SortKey key = order.get(0);
    Symbolic own = owner.on(row).value(key.value());
    Term finite = own.value().abs().lt(TypeTerms.number(own.type(), own.type().max()));
    Term limit = Term.integer(bound.edge() == Frame.Edge.PRECEDING ? distance.negate() : distance);
    boolean closed =
        frame.start().edge() != Frame.Edge.UNBOUNDED_PRECEDING
            && frame.end().edge() != Frame.Edge.UNBOUNDED_FOLLOWING;
    group.forEachMember(
        other -> {
          Symbolic theirs = owner.on(other).value(key.value());
          Term ahead = theirs.value().minus(own.value()).times(key.descending() ? -1 : 1);
          return Term.all(own.isPresent(), finite)
              .implies(
                  theirs
                      .isNull()
                      .ite(Term.of(!closed), isStart ? ahead.ge(limit) : ahead.le(limit)));
        });
  }
}
