package dev.surety.core.function.number;

import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Grid;
import dev.surety.core.value.Range;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/**
 * {@code round}, {@code trunc}, {@code floor}, {@code ceil} and {@code even} of a FLOAT or DOUBLE.
 * For decimal places, DuckDB multiplies by a power of ten, rounds and divides again, all in
 * doubles, and keeps the operand if that overflows.
 */
final class FloatRounding implements Rule {
  /**
   * Higher powers of ten are not doubles, and which double stands for one is the C library's say.
   */
  private static final int MAX_PLACES = 22;

  /** Below this size, rounding to tens or more cannot overflow. */
  private static final BigDecimal MODEST = new BigDecimal("1e30");

  private final Call call;
  private final Type type;
  private final RoundingMode mode;

  /** The mode UP stands for {@code even}: away from zero, to an even integer. */
  FloatRounding(Call call, RoundingMode mode) {
    this.call = call;
    this.type = call.type();
    this.mode = mode;
  }

  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    ValueSet operand = operands.get(0);
    Range range = operand.range();
    Range given = operands.size() == 1 ? Range.of(0, 0) : Pieces.range(operands.get(1));
    boolean modest = operand.isFinite() && range != null && range.magnitude().compareTo(MODEST) < 0;
    if (!Range.of(modest ? -MAX_PLACES : 0, MAX_PLACES).contains(given)) {
      return ValueSet.any(type);
    }
    ValueSet result = ValueSet.none(type);
    for (int places = given.low().intValue(); places <= given.high().intValue(); places++) {
      int kept = places;
      result =
          result.union(
              Pieces.map(type, operand, value -> Grid.exactly(apply(Grid.toDouble(value), kept))));
    }
    return result.withSpecialsOf(operand);
  }

  @Override
  public List<ValueSet> refine(ValueSet result, List<ValueSet> operands) {
    if (result.mayBeZero()) {
      return operands;
    }
    return Lists.concat(
        List.of(operands.get(0).withoutZero()), operands.subList(1, operands.size()));
  }

  @Override
  public Symbolic encode(Site site) {
    Term value = site.value(0);
    BigDecimal places = call.operands().size() == 1 ? BigDecimal.ZERO : site.value(1).constant();
    if (places == null || !Range.of(0, MAX_PLACES).contains(places)) {
      return site.opaque();
    }
    Rounding rounding = Rounding.of(site.formula());
    if (places.signum() == 0) {
      // The terms of NaN and the infinities are even integers, and so stay as they are.
      return site.result(rounding.shortened(toInteger(site, value).toReal(), value));
    }
    BigDecimal power = Digits.powerOfTen(places.intValue());

    Range hint = site.likely().range();
    Term scaled =
        rounding.round(
            Type.DOUBLE,
            value.times(Term.real(power)),
            hint == null ? null : hint.times(Range.point(power)));
    Term digits = toInteger(site, scaled);
    Term rounded = rounding.round(Type.DOUBLE, digits.over(power), hint);
    rounded = type.is(Type.Kind.FLOAT) ? rounding.round(type, rounded, hint) : rounded;
    Term fits = Floats.isFinite(value).and(Floats.isFinite(scaled));
    return site.bounded(site.result(rounding.shortened(fits.ite(rounded, value), value)));
  }

  private Term toInteger(Site site, Term value) {
    if (mode != RoundingMode.UP) {
      return Rounding.of(site.formula()).toInteger(value, mode);
    }
    Term half = value.over(BigDecimal.valueOf(2));
    return value.ge(0).ite(Digits.toInteger(half, RoundingMode.CEILING), half.floor()).times(2);
  }

  private double apply(double value, int places) {
    double power = Digits.powerOfTen(Math.abs(places)).doubleValue();
    double result =
        places < 0 ? toInteger(value / power) * power : toInteger(value * power) / power;
    if (!Double.isFinite(result)) {
      return value;
    }
    return type.is(Type.Kind.FLOAT) ? (float) result : result;
  }

  private double toInteger(double value) {
    switch (mode) {
      case FLOOR:
        return Math.floor(value);
      case CEILING:
        return Math.ceil(value);
      case DOWN:
        return Math.copySign(Math.floor(Math.abs(value)), value);
      case UP:
        return Math.copySign(Math.ceil(Math.ceil(Math.abs(value)) / 2) * 2, value);
      default:
        return Floats.round(value);
    }
  }
}
