package dev.surety.sql.bind;

import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Frame;
import dev.surety.core.plan.Interval;
import dev.surety.core.plan.Literal;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/**
 * Keeps from DuckDB the frames that end before they start, such as {@code ROWS BETWEEN 1 PRECEDING
 * AND 3 PRECEDING}. It takes their size to be negative, so it counts -1 rows and makes up a median.
 */
final class CrossedFrames {
  private CrossedFrames() {}

  /** A frame with the same rows, which ends no sooner than just before its start. */
  static Frame uncross(Frame frame, Node node) {
    boolean precedes = frame.start().edge() == Frame.Edge.PRECEDING;
    Expr far = (precedes ? frame.start() : frame.end()).offset();
    Expr near = (precedes ? frame.end() : frame.start()).offset();
    if (frame.start().edge() != frame.end().edge() || far == null || near == null) {
      return frame;
    }
    boolean counts = frame.unit() != Frame.Unit.RANGE;
    // A negative offset is a fault of its own.
    BigDecimal reach =
        number(far)
            .orElse(BigDecimal.ZERO)
            .max(BigDecimal.ZERO)
            .add(counts ? BigDecimal.ONE : BigDecimal.ZERO);
    if (far.equals(near)
        || isAsLong(far, near)
        || number(near).filter(gap -> gap.compareTo(reach) <= 0).isPresent()) {
      return frame;
    }
    if (!counts || number(near).isEmpty() || number(far).isEmpty()) {
      throw Errors.unsupported("a frame that may end before it starts", node);
    }
    Frame.Bound closer = new Frame.Bound(frame.start().edge(), Literal.of(near.type(), reach));
    return new Frame(
        frame.unit(),
        precedes ? frame.start() : closer,
        precedes ? closer : frame.end(),
        frame.exclusion());
  }

  private static Optional<BigDecimal> number(Expr offset) {
    return offset instanceof Literal
        ? Optional.ofNullable(((Literal) offset).number())
        : Optional.empty();
  }

  /**
   * Whether they are intervals of which the first is no shorter, from whichever day it is counted.
   */
  private static boolean isAsLong(Expr first, Expr second) {
    Object one = first instanceof Literal ? ((Literal) first).value() : null;
    Object other = second instanceof Literal ? ((Literal) second).value() : null;
    if (!(one instanceof Interval && other instanceof Interval)) {
      return false;
    }
    long months = (long) ((Interval) one).months() - ((Interval) other).months();
    long days =
        months * (months > 0 ? 28 : 31) + ((Interval) one).days() - ((Interval) other).days();
    return Duration.ofDays(days)
            .plus(((Interval) one).micros(), ChronoUnit.MICROS)
            .compareTo(Duration.of(((Interval) other).micros(), ChronoUnit.MICROS))
        >= 0;
  }
}
