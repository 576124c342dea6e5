package dev.surety.core.function.number;

import static dev.surety.core.value.ValueSet.Special.NEGATIVE_INFINITY;
import static dev.surety.core.value.ValueSet.Special.POSITIVE_INFINITY;

import dev.surety.core.function.Site;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Expr;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Range;
import dev.surety.core.value.TypeTerms;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoublePredicate;

/** Small facts about FLOATs and DOUBLEs, as numbers and as terms. */
final class Floats {
  private Floats() {}

  /** The nearest integer; of two, the one farther from zero. */
  static double round(double value) {
    double even = Math.rint(value);
    return Math.abs(value - even) == 0.5 ? value + Math.copySign(0.5, value) : even;
  }

  /** The greatest finite double that passes a test, which zero and all between pass too. */
  static double greatest(DoublePredicate test) {
    long passes = 0;
    long fails = Double.doubleToLongBits(Double.POSITIVE_INFINITY);
    while (fails - passes > 1) {
      long middle = (passes + fails) >>> 1;
      if (test.test(Double.longBitsToDouble(middle))) {
        passes = middle;
      } else {
        fails = middle;
      }
    }
    return Double.longBitsToDouble(passes);
  }

  static Term isFinite(Term value) {
    return value.gt(TypeTerms.NEGATIVE_INFINITY).and(value.lt(TypeTerms.INFINITY));
  }

  static Term isInfinite(Term value) {
    return value.eq(TypeTerms.NEGATIVE_INFINITY).or(value.eq(TypeTerms.INFINITY));
  }

  static Term isNaN(Term value) {
    return value.eq(TypeTerms.NAN);
  }

  /** That an operand of a call is finite, as one made from an exact number always is. */
  static Term isFinite(Call call, Site site, int index) {
    Expr operand = call.operand(index);
    return operand instanceof Cast && ((Cast) operand).operand().type().isExact()
        ? Term.TRUE
        : isFinite(site.value(index));
  }

  static boolean mayBeInfinite(ValueSet set) {
    return set.mayBe(POSITIVE_INFINITY) || set.mayBe(NEGATIVE_INFINITY);
  }

  /**
   * The parts of a set of DOUBLEs that lie to either side of 0 and of 1, unless it all lies to one.
   * Bounds on them tell the solver what a guard such as {@code x >= 1} means for a result.
   */
  static List<ValueSet> parts(ValueSet set) {
    List<ValueSet> parts = new ArrayList<>();
    ValueSet numbers = finite(set);
    Range range = numbers.range();
    for (BigDecimal cut : List.of(BigDecimal.ZERO, BigDecimal.ONE)) {
      if (range != null && range.contains(cut) && !range.isPoint()) {
        parts.add(numbers.within(new Range(range.low(), cut)));
        parts.add(numbers.within(new Range(cut, range.high())));
      }
    }
    if (parts.isEmpty() && !set.isFinite()) {
      parts.add(numbers);
    }
    return parts;
  }

  /** The set without NaN and the infinities. */
  static ValueSet finite(ValueSet set) {
    return set.withSpecialsOf(ValueSet.none(set.type()));
  }
}
