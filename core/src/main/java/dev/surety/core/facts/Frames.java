package dev.surety.core.facts;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Frame;
import dev.surety.core.plan.Interval;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/** What a window frame holds, and whether finding its ends can raise. */
final class Frames {
  /** An offset so large that adding it to a row's position might overflow. */
  private static final BigDecimal HUGE = BigDecimal.valueOf(Long.MAX_VALUE / 2);

  private final Frame frame;
  private final RelationFacts input;

  Frames(Frame frame, RelationFacts input) {
    this.frame = frame;
    this.input = input;
  }

  boolean holdsCurrentRow() {
    return (frame.exclusion() == Frame.Exclusion.NO_OTHERS
            || frame.exclusion() == Frame.Exclusion.TIES)
        && frame.start().edge().compareTo(Frame.Edge.CURRENT_ROW) <= 0
        && frame.end().edge().compareTo(Frame.Edge.CURRENT_ROW) >= 0
        && frame.expressions().stream().allMatch(this::isNotNegative);
  }

  boolean isWholePartition(boolean unordered) {
    boolean allArePeers = unordered && frame.unit() != Frame.Unit.ROWS;
    return frame.exclusion() == Frame.Exclusion.NO_OTHERS
        && frame.start().edge() == Frame.Edge.UNBOUNDED_PRECEDING
        && (frame.end().edge() == Frame.Edge.UNBOUNDED_FOLLOWING
            || (allArePeers && frame.end().edge() == Frame.Edge.CURRENT_ROW));
  }

  long maxRows() {
    Range start = position(frame.start());
    Range end = position(frame.end());
    return frame.unit() != Frame.Unit.ROWS || start == null || end == null
        ? Counts.UNBOUNDED
        : Counts.of(end.high().subtract(start.low()).add(BigDecimal.ONE));
  }

  /** How far after the current row a bound lies; null if that is not known. */
  @Nullable
  private Range position(Frame.Bound bound) {
    Expr offset = bound.offset();
    if (offset == null) {
      return bound.edge() == Frame.Edge.CURRENT_ROW ? Range.of(0, 0) : null;
    }
    Range range = input.values(offset).range();
    if (range == null || !isNotNegative(offset) || range.high().compareTo(HUGE) > 0) {
      return null;
    }
    return bound.edge() == Frame.Edge.PRECEDING ? range.negate() : range;
  }

  /** {@code order} is the window's sort keys, on the one of which a RANGE offset is counted. */
  Optional<FaultKind> possibleFault(List<Expr> order) {
    for (Expr offset : frame.expressions()) {
      if (!isNotNegative(offset)) {
        return Optional.of(FaultKind.INVALID_ARGUMENT);
      }
      if (frame.unit() == Frame.Unit.RANGE
          && (order.size() != 1 || canOverflow(order.get(0), offset))) {
        return Optional.of(FaultKind.OVERFLOW);
      }
    }
    return Optional.empty();
  }

  private boolean canOverflow(Expr key, Expr offset) {
    Range values = input.values(key).range();
    Range distance = input.values(offset).range();
    if (values == null || distance == null) {
      return false;
    }
    Type type = key.type();
    if (type.isTemporal() && offset.type().is(Type.Kind.INTERVAL)) {
      Type moved = type.is(Type.Kind.DATE) ? Type.TIMESTAMP : type;
      return Stream.of("+", "-")
          .anyMatch(sign -> input.canRaise(Call.of(sign, moved, key, offset)));
    }
    if (!type.hasRange() || !offset.type().isNumeric() || offset.type().scale() > type.scale()) {
      return true;
    }
    Range whole = new Range(type.min(), type.max());
    return !whole.contains(values.plus(distance.hull(distance.negate())));
  }

  private boolean isNotNegative(Expr offset) {
    Object constant = offset instanceof Literal ? ((Literal) offset).value() : null;
    if (constant instanceof Interval) {
      Interval interval = (Interval) constant;
      return interval.months() >= 0 && interval.days() >= 0 && interval.micros() >= 0;
    }
    ValueSet values = input.values(offset);
    Range range = values.range();
    return offset.type().isNumeric()
        && values.isFinite()
        && !values.mayBeNull()
        && range != null
        && range.low().signum() >= 0;
  }
}
