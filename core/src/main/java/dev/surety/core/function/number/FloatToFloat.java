package dev.surety.core.function.number;

import static dev.surety.core.value.ValueSet.Special.NAN;
import static dev.surety.core.value.ValueSet.Special.NEGATIVE_INFINITY;
import static dev.surety.core.value.ValueSet.Special.POSITIVE_INFINITY;

import dev.surety.core.function.Site;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Grid;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;

/**
 * A FLOAT as a DOUBLE, which is exact, or a DOUBLE as the nearest FLOAT, which must be in range.
 */
final class FloatToFloat implements Conversion {
  private final Type from;
  private final Type to;

  FloatToFloat(Type from, Type to) {
    this.from = from;
    this.to = to;
  }

  @Override
  public Domain domain() {
    if (!narrows()) {
      return Domain.whole(from);
    }
    BigDecimal most = Grid.below(from, Rounding.overflowAt(to));
    return new Domain(
        from, new Range(most.negate(), most), NAN, POSITIVE_INFINITY, NEGATIVE_INFINITY);
  }

  @Override
  public ValueSet image(ValueSet operand) {
    return Pieces.map(to, operand, value -> Grid.nearest(to, value)).withSpecialsOf(operand);
  }

  @Override
  public ValueSet preimage(ValueSet result, ValueSet operand) {
    Range range = result.range();
    if (range != null && narrows()) {
      range =
          new Range(
              range.low().compareTo(to.min()) > 0
                  ? Grid.above(from, Grid.below(to, range.low()))
                  : from.min(),
              range.high().compareTo(to.max()) < 0
                  ? Grid.below(from, Grid.above(to, range.high()))
                  : from.max());
    }
    ValueSet narrowed = ValueSet.of(from, range).withSpecialsOf(result);
    return result.mayBeZero() ? narrowed : narrowed.withoutZero();
  }

  @Override
  public Term encode(Site site) {
    Term value = site.value(0);
    if (!narrows()) {
      return value;
    }
    Term nearest = Rounding.of(site.formula()).round(to, value, site.operand(0).likely().range());
    return Floats.isInfinite(value).or(Floats.isNaN(value)).ite(value, nearest);
  }

  @Override
  public boolean isInjective(ValueSet operand) {
    return !narrows();
  }

  private boolean narrows() {
    return to.is(Type.Kind.FLOAT);
  }
}
