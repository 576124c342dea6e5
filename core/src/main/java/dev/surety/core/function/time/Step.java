package dev.surety.core.function.time;

import dev.surety.core.function.Catalogue;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Interval;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.util.List;
import javax.annotation.Nullable;

/**
 * What an interval adds to a time. Equal intervals may add different amounts, as one month and 30
 * days do, so this is read from how the interval is written and not from its value alone.
 */
final class Step {
  /** Some 68,000 years, which an ordinary time can be moved by twice without overflow. */
  static final Range ORDINARY = Range.of(-25_000_000 * Times.DAY, 25_000_000 * Times.DAY);

  static final long MONTH = 30 * Times.DAY;

  /** The parts of an interval that are in use. */
  enum Parts {
    MONTHS,
    /** Days, and perhaps microseconds of the same sign. */
    DAYS,
    MICROS
  }

  private Step() {}

  /** The parts that an interval's writing confines it to, or null if it does not. */
  @Nullable
  static Parts parts(Expr interval) {
    Interval constant = constant(interval);
    if (constant != null) {
      return parts(constant);
    }
    if (!(interval instanceof Call)) {
      return null;
    }
    Call call = (Call) interval;
    Field unit = unit(call.name());
    if (unit != null) {
      if (unit.months() > 0) {
        return Parts.MONTHS;
      }
      return unit.micros() < Times.DAY ? Parts.MICROS : Parts.DAYS;
    }
    if (isDifference(call)) {
      return Parts.DAYS;
    }
    Interval factor = factor(call);
    return factor == null ? null : parts(factor);
  }

  @Nullable
  static Parts parts(Interval interval) {
    if (interval.months() != 0) {
      return interval.days() == 0 && interval.micros() == 0 ? Parts.MONTHS : null;
    }
    if (interval.days() == 0) {
      return Parts.MICROS;
    }
    return Integer.signum(interval.days()) * Long.signum(interval.micros()) < 0 ? null : Parts.DAYS;
  }

  /** Whether it is one TIMESTAMP less another. */
  static boolean isDifference(Expr interval) {
    return Exprs.isCall(interval, "-") && interval.operands().get(0).type().is(Type.Kind.TIMESTAMP);
  }

  /** The constant in a product of a constant interval and an integer; null for anything else. */
  @Nullable
  static Interval factor(Call call) {
    if (!call.name().equals("*")) {
      return null;
    }
    int count = call.operand(0).type().is(Type.Kind.INTERVAL) ? 1 : 0;
    return call.operand(count).type().is(Type.Kind.INTEGER)
        ? constant(call.operand(1 - count))
        : null;
  }

  /** The unit that a function such as {@code to_days} counts in, or null. */
  @Nullable
  static Field unit(String function) {
    Field unit = function.startsWith("to_") ? Field.named(Literal.of(function.substring(3))) : null;
    return unit != null && unit.isUnit() ? unit : null;
  }

  /** The value of a literal, or of a constant number of units; null for anything else. */
  @Nullable
  static Interval constant(Expr interval) {
    if (interval instanceof Literal) {
      Object value = ((Literal) interval).value();
      return value instanceof Interval ? (Interval) value : null;
    }
    Field unit = interval instanceof Call ? unit(((Call) interval).name()) : null;
    Literal count = unit == null ? null : fold(interval.operands().get(0));
    BigDecimal number = count == null ? null : count.number();
    if (unit == null
        || number == null
        || number.abs().compareTo(BigDecimal.valueOf(100_000)) > 0
        || number.stripTrailingZeros().scale() > 0) {
      return null;
    }
    int units = number.intValue();
    return unit.micros() < Times.DAY
        ? new Interval(units * unit.months(), 0, units * unit.micros())
        : new Interval(0, units * (int) (unit.micros() / Times.DAY), 0);
  }

  @Nullable
  private static Literal fold(Expr expr) {
    if (expr instanceof Literal) {
      return (Literal) expr;
    }
    boolean unary = (expr instanceof Call || expr instanceof Cast) && expr.operands().size() == 1;
    Literal operand = unary ? fold(expr.operands().get(0)) : null;
    return operand == null
        ? null
        : Catalogue.transfer(expr, List.of(ValueSet.of(operand))).single();
  }

  /** The microseconds of an {@link #isOrdinary} interval, at 30 days a month. */
  static long length(Interval interval) {
    return interval.months() * MONTH + interval.days() * Times.DAY + interval.micros();
  }

  /** Whether an ordinary time can be moved by it without overflow. */
  static boolean isOrdinary(Interval interval) {
    BigDecimal days =
        BigDecimal.valueOf(
            Math.abs((long) interval.months()) * 31 + Math.abs((long) interval.days()));
    return ORDINARY.contains(
        days.multiply(BigDecimal.valueOf(Times.DAY))
            .add(BigDecimal.valueOf(interval.micros()).abs()));
  }
}
