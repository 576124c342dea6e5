package dev.surety.sql.bind;

import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Frame;
import dev.surety.core.plan.Interval;
import dev.surety.core.plan.Literal;
import java.math.BigDecimal;
import java.util.Optional;

/**
 * Keeps from DuckDB the frames that end before they start, such as {@code ROWS BETWEEN 1 PRECEDING
 * AND 3 PRECEDING}. It takes their size to be negative, so it counts -1 rows and makes up a median.
 */
final class CrossedFrames {
  private static final BigDecimal MICROS_PER_DAY = BigDecimal.valueOf(86_400_000_000L);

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
        distance(far)
            .orElse(BigDecimal.ZERO)
            .max(BigDecimal.ZERO)
            .add(counts ? BigDecimal.ONE : BigDecimal.ZERO);
    Optional<BigDecimal> gap = distance(near);
    if (far.equals(near) || (gap.isPresent() && gap.get().compareTo(reach) <= 0)) {
      return frame;
    }
    if (!counts || gap.isEmpty() || distance(far).isEmpty()) {
      throw Errors.unsupported("a frame that may end before it starts", node);
    }
    Frame.Bound closer = new Frame.Bound(frame.start().edge(), Literal.of(near.type(), reach));
    return new Frame(
        frame.unit(),
        precedes ? frame.start() : closer,
        precedes ? closer : frame.end(),
        frame.exclusion());
  }

  /** A constant number, or an interval in microseconds with 30 days to the month. */
  private static Optional<BigDecimal> distance(Expr offset) {
    Object value = offset instanceof Literal ? ((Literal) offset).value() : null;
    if (value instanceof Interval) {
      Interval interval = (Interval) value;
      long days = (long) interval.months() * 30 + interval.days();
      return Optional.of(
          MICROS_PER_DAY
              .multiply(BigDecimal.valueOf(days))
              .add(BigDecimal.valueOf(interval.micros())));
    }
    return value == null ? Optional.empty() : Optional.ofNullable(((Literal) offset).number());
  }
}
