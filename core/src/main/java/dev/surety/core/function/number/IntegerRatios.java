package dev.surety.core.function.number;

import dev.surety.core.plan.Type;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.Theory;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.Map;

/**
 * Floats that are rounded quotients of small integers. A ratio that is not whole lies at least one
 * over its divisor from any integer, which is more than rounding moves it. So its floor and its
 * ceiling are those of the exact ratio, and it equals an integer only if that does.
 */
final class IntegerRatios implements Theory {
  private final Formula formula;
  private final Map<Term, Ratio> ratios = new HashMap<>();

  private IntegerRatios(Formula formula) {
    this.formula = formula;
  }

  static IntegerRatios of(Formula formula) {
    return formula.theory(IntegerRatios.class, IntegerRatios::new);
  }

  /** Notes that, where {@code applies}, a result is the rounded ratio of two integers. */
  void add(Type type, Term result, Term applies, Term dividend, Term divisor) {
    long limit = Rounding.exactLimit(type);
    Term small = dividend.between(1 - limit, limit - 1).and(divisor.between(1, limit));
    ratios.put(result, new Ratio(applies.and(small), dividend, divisor));
  }

  /** If the term is such a ratio and the value a whole constant, states when the two are equal. */
  void compare(Term term, Term value) {
    Ratio ratio = ratios.get(term);
    BigDecimal constant = value.constant();
    if (ratio != null && constant != null && constant.scale() == 0) {
      formula.axiom(
          ratio
              .applies
              .and(term.eq(value))
              .implies(ratio.dividend.eq(ratio.divisor.times(value.floor()))));
    }
  }

  /** If the term is such a ratio, states that an integer is its FLOOR or its CEILING. */
  void bracket(Term term, Term integer, RoundingMode mode) {
    Ratio ratio = ratios.get(term);
    if (ratio != null) {
      Term excess = Products.of(formula).times(integer, ratio.divisor).minus(ratio.dividend);
      Term gap = mode == RoundingMode.FLOOR ? excess.negate() : excess;
      formula.axiom(ratio.applies.implies(gap.ge(0).and(gap.lt(ratio.divisor))));
    }
  }

  @Override
  public void saturate() {
    // Each axiom is stated as soon as its terms are known.
  }

  private static final class Ratio {
    final Term applies;
    final Term dividend;
    final Term divisor;

    Ratio(Term applies, Term dividend, Term divisor) {
      this.applies = applies;
      this.dividend = dividend;
      this.divisor = divisor;
    }
  }
}
