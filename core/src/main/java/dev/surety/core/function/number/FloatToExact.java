package dev.surety.core.function.number;

import dev.surety.core.function.Site;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Grid;
import dev.surety.core.value.Range;
import dev.surety.core.value.TypeTerms;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import javax.annotation.Nullable;

/**
 * A FLOAT or DOUBLE as an integer, with a half going to the even one; or as a DECIMAL, by scaling
 * it as a double and then taking a half away from zero.
 *
 * <p>DuckDB checks an integer's range before it rounds. A value less than a half below the first
 * integer out of range passes, and then its result depends on the processor.
 */
final class FloatToExact implements Conversion {
  private static final BigDecimal HALF = new BigDecimal("0.5");

  private final Type from;
  private final Type to;
  private final double power;

  FloatToExact(Type from, Type to) {
    this.from = from;
    this.to = to;
    this.power = Digits.powerOfTen(to.scale()).doubleValue();
  }

  @Override
  public Domain domain() {
    if (to.is(Type.Kind.DECIMAL)) {
      return digitsUpTo(from.is(Type.Kind.FLOAT) ? value -> (float) value : value -> value);
    }
    BigDecimal low = to.min();
    if (to.equals(Type.HUGEINT)) {
      low = Grid.above(from, low);
    } else if (to.equals(Type.UHUGEINT)) {
      low = HALF.negate();
    }
    BigDecimal beyond = to.max().add(BigDecimal.ONE);
    return new Domain(
        from,
        new Range(low, beyond.compareTo(from.max()) > 0 ? from.max() : Grid.below(from, beyond)));
  }

  /** The digits of a DECIMAL pass through a FLOAT, which may round them up to one more. */
  @Nullable
  @Override
  public Domain accepted() {
    boolean roundsDigits =
        from.is(Type.Kind.FLOAT) && to.is(Type.Kind.DECIMAL) && to.precision() > 7;
    return roundsDigits ? digitsUpTo(value -> value) : null;
  }

  /** The operands whose digits fit the DECIMAL, both as they are and as they are then stored. */
  private Domain digitsUpTo(DoubleUnaryOperator stored) {
    double limit = Digits.powerOfTen(to.precision()).doubleValue();
    DoublePredicate fits =
        value -> {
          double digits = Floats.round(value * power);
          return digits < limit && stored.applyAsDouble(digits) < limit;
        };
    BigDecimal most = Grid.exactly(Floats.greatest(fits));
    return new Domain(from, new Range(most.negate(), most));
  }

  @Override
  public ValueSet image(ValueSet operand) {
    return mayWrap(operand)
        ? ValueSet.of(to, Range.of(to))
        : Pieces.map(to, operand, value -> convert(value.doubleValue()));
  }

  @Override
  public ValueSet preimage(ValueSet result, ValueSet operand) {
    ValueSet narrowed = operand;
    if (to.is(Type.Kind.INTEGER) && !mayWrap(operand)) {
      narrowed = operand.within(Pieces.range(result).plus(new Range(HALF.negate(), HALF)));
    }
    return result.mayBeZero() ? narrowed : narrowed.withoutZero();
  }

  @Override
  public Term encode(Site site) {
    Term value = site.value(0);
    Rounding rounding = Rounding.of(site.formula());
    if (to.is(Type.Kind.INTEGER)) {
      Term rounded = rounding.toInteger(value, RoundingMode.HALF_EVEN);
      Term wrapped =
          TypeTerms.unknown(site.formula(), from, "wrapped", site.likely(), List.of(value)).value();
      return rounded.le(Term.integer(to.max())).ite(rounded, wrapped);
    }
    Range hint = Products.hint(site.likely());
    Term scaled =
        to.scale() == 0
            ? value
            : rounding.round(Type.DOUBLE, value.times(Term.real(new BigDecimal(power))), hint);
    Term digits = rounding.toInteger(scaled, RoundingMode.HALF_UP);
    return from.is(Type.Kind.FLOAT) ? rounding.round(from, digits, hint).floor() : digits;
  }

  @Override
  public boolean isInjective(ValueSet operand) {
    return false;
  }

  private boolean mayWrap(ValueSet operand) {
    Range range = operand.range();
    return range != null && convert(range.high().doubleValue()).compareTo(to.max()) > 0;
  }

  private BigDecimal convert(double value) {
    if (to.is(Type.Kind.INTEGER)) {
      return new BigDecimal(Math.rint(value));
    }
    double digits = Floats.round(value * power);
    return new BigDecimal(from.is(Type.Kind.FLOAT) ? (float) digits : digits)
        .movePointLeft(to.scale());
  }
}
