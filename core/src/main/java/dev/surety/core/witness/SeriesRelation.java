package dev.surety.core.witness;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Interval;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Series;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Symbolic;
import java.math.BigDecimal;
import javax.annotation.Nullable;

/** The values of a series, which lie between its ends, on the grid of its step. */
final class SeriesRelation extends UnknownRelation {
  private final Series node;

  SeriesRelation(Place place, Series node) {
    super(place);
    this.node = node;
  }

  @Override
  Symbolic value(Row row, Column column) {
    Symbolic value = super.value(row, column);
    int direction = direction();
    if (direction != 0
        && node.start().type().equals(column.type())
        && node.stop().type().equals(column.type())) {
      Symbolic start = on(row).value(node.start());
      Symbolic stop = on(row).value(node.stop());
      Term travelled = value.value().minus(start.value()).times(direction);
      Term remaining = stop.value().minus(value.value()).times(direction);
      BigDecimal step = grid();
      Term onGrid =
          step == null
              ? Term.TRUE
              : travelled.eq(travelled.floorDiv(step.abs()).times(Term.integer(step.abs())));
      formula.axiom(
          live()
              .and(row.exists())
              .implies(
                  Term.all(
                      value.isPresent(),
                      start.isPresent(),
                      stop.isPresent(),
                      travelled.ge(0),
                      remaining.ge(node.inclusive() ? 0 : 1),
                      onGrid)));
    }
    return value;
  }

  /** What divides each value's distance from the start, given that the step is a literal. */
  @Nullable
  private BigDecimal grid() {
    Literal step = (Literal) node.step();
    if (!(step.value() instanceof Interval)) {
      return step.number();
    }
    Interval interval = (Interval) step.value();
    // In a time zone, days differ in length. Months differ everywhere, but are whole days.
    if (!node.column().type().is(Type.Kind.TIMESTAMP) || interval.micros() != 0) {
      return interval.months() == 0 && interval.days() == 0 && interval.micros() != 0
          ? BigDecimal.valueOf(interval.micros())
          : null;
    }
    long days = interval.months() == 0 ? Math.max(1, interval.days()) : 1;
    return BigDecimal.valueOf(days).multiply(BigDecimal.valueOf(FrameBounds.MICROS_PER_DAY));
  }

  /** 1 if the series surely rises, -1 if it surely falls, else 0. */
  private int direction() {
    Object step = node.step() instanceof Literal ? ((Literal) node.step()).value() : null;
    if (step instanceof Interval) {
      Interval interval = (Interval) step;
      return interval.months() >= 0 && interval.days() >= 0 && interval.micros() >= 0 ? 1 : 0;
    }
    return step instanceof BigDecimal ? ((BigDecimal) step).signum() : 0;
  }
}
