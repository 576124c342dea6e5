package dev.surety.core.function.number;

import dev.surety.core.function.Site;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Grid;
import dev.surety.core.value.Range;
import dev.surety.core.value.TypeTerms;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import javax.annotation.Nullable;

/**
 * An integer or DECIMAL as a FLOAT or DOUBLE.
 *
 * <p>DuckDB gives the nearest value to a 64-bit integer, and to a DECIMAL of few digits. It
 * converts the others in two parts, and their sum may be a few units off in the last place. Even
 * then it keeps order, and keeps small integers exact, as long as the DECIMAL's power of ten is a
 * float.
 */
final class ExactToFloat implements Conversion {
  /** More roundings than any such conversion makes. */
  private static final int MAX_ROUNDINGS = 8;

  private final Type from;
  private final Type to;

  ExactToFloat(Type from, Type to) {
    this.from = from;
    this.to = to;
  }

  @Override
  public Domain domain() {
    if (!mayOverflow()) {
      return Domain.whole(from);
    }
    // It is rounded to a double first, whose last place there is 2^75.
    BigDecimal first = Rounding.overflowAt(to).subtract(BigDecimal.valueOf(2).pow(74));
    return new Domain(from, new Range(from.min(), Grid.below(from, first)));
  }

  @Nullable
  @Override
  public Domain accepted() {
    return mayOverflow() ? Domain.whole(from) : null;
  }

  /** The greatest UHUGEINTs become an infinite FLOAT. */
  private boolean mayOverflow() {
    return from.max().compareTo(to.max()) > 0;
  }

  @Override
  public ValueSet image(ValueSet operand) {
    return ValueSet.covering(
        to,
        Lists.map(
            Pieces.of(operand, true), piece -> results(piece.low()).hull(results(piece.high()))));
  }

  @Override
  public ValueSet preimage(ValueSet result, ValueSet operand) {
    Range range = result.range();
    if (range == null) {
      return ValueSet.none(from);
    }
    BigDecimal low = from.min();
    BigDecimal high = from.max();
    if (keepsOrder()) {
      BigDecimal under = Grid.atMost(from, Grid.below(to, range.low()).max(low).min(high));
      BigDecimal over = Grid.atLeast(from, Grid.above(to, range.high()).max(low).min(high));
      low = results(under).high().compareTo(range.low()) < 0 ? Grid.above(from, under) : low;
      high = results(over).low().compareTo(range.high()) > 0 ? Grid.below(from, over) : high;
    }
    ValueSet narrowed = operand.within(Range.between(low, high));
    return result.mayBeZero() ? narrowed : narrowed.withoutZero();
  }

  @Override
  public Term encode(Site site) {
    Formula formula = site.formula();
    Rounding rounding = Rounding.of(formula);
    Term digits = site.value(0);
    BigDecimal power = Digits.powerOfTen(from.scale());
    Term exact = from.scale() == 0 ? digits : digits.over(power);
    Range hint = site.operand(0).likely().range();
    Term nearest = rounding.round(to, exact, hint);
    if (from.scale() > 0) {
      rounding.exactAt(to, nearest, digits.floorDiv(power));
    }
    Range correct = correctlyRounded();
    if (correct.contains(Range.of(from))) {
      return nearest;
    }
    Term isCorrect = TypeTerms.isWithin(from, digits, correct);
    Term value = formula.apply(List.of(from, to), "as_" + to, TermSort.REAL, List.of(digits));
    if (hint == null || !correct.contains(hint)) {
      formula.axiom(Rounding.isNear(value, exact, error(), Term.of(0)));
      if (keepsOrder()) {
        formula.axiom(isCorrect.implies(value.eq(nearest)));
        Monotonic.of(formula).rising(List.of(from, to), digits, value);
        agreeAcrossWidths(formula, digits, value);
      }
    }
    return isCorrect.ite(nearest, value);
  }

  @Override
  public boolean isInjective(ValueSet operand) {
    Range range = operand.range();
    // A DECIMAL's neighbours stay apart while they are at least two floats from each other.
    BigDecimal limit =
        BigDecimal.valueOf(Rounding.exactLimit(to) / (from.scale() == 0 ? 1 : 4), from.scale());
    return range == null || (keepsOrder() && range.magnitude().compareTo(limit) <= 0);
  }

  /** A DECIMAL that is not negative becomes the same DOUBLE whatever its precision, as in a sum. */
  private void agreeAcrossWidths(Formula formula, Term digits, Term value) {
    Type widest = Type.decimal(38, from.scale());
    if (from.scale() > 0 && to.is(Type.Kind.DOUBLE) && !from.equals(widest)) {
      Term same = formula.apply(List.of(widest, to), "as_" + to, TermSort.REAL, List.of(digits));
      formula.axiom(digits.ge(0).implies(value.eq(same)));
      Monotonic.of(formula).rising(List.of(widest, to), digits, same);
    }
  }

  private boolean keepsOrder() {
    return from.scale() <= (to.is(Type.Kind.FLOAT) ? 10 : 22);
  }

  private BigDecimal error() {
    return Rounding.relativeError(to).multiply(BigDecimal.valueOf(MAX_ROUNDINGS));
  }

  /** The operands that surely give the nearest float. */
  private Range correctlyRounded() {
    long limit = Rounding.exactLimit(to);
    if (from.scale() > 0) {
      BigDecimal most = BigDecimal.valueOf(keepsOrder() ? limit / 2 - 1 : 0, from.scale());
      return new Range(most.negate(), most);
    }
    if (from.max().compareTo(Type.UBIGINT.max()) <= 0
        && !(from.is(Type.Kind.DECIMAL) && from.precision() > 18)) {
      return Range.of(from);
    }
    return new Range(
        BigDecimal.valueOf(-limit),
        to.is(Type.Kind.FLOAT) ? BigDecimal.valueOf(limit) : Type.UBIGINT.max());
  }

  /** The floats that a value may become. */
  private Range results(BigDecimal value) {
    if (correctlyRounded().contains(value)) {
      return Range.point(Grid.nearest(to, value));
    }
    BigDecimal slack = value.abs().multiply(error());
    Range near = new Range(value.subtract(slack), value.add(slack));
    if (keepsOrder() && value.abs().compareTo(BigDecimal.valueOf(Rounding.exactLimit(to))) <= 0) {
      return new Range(
          near.low().max(value.setScale(0, RoundingMode.FLOOR)),
          near.high().min(value.setScale(0, RoundingMode.CEILING)));
    }
    return near;
  }
}
