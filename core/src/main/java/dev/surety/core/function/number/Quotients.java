package dev.surety.core.function.number;

import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.smt.Theory;
import java.util.LinkedHashSet;
import java.util.Set;

/** Whole quotients by unknown divisors, which rise with the dividend and fall with the divisor. */
final class Quotients implements Theory {
  /** Only this many are compared in pairs. */
  private static final int MAX_PAIRED = 6;

  private final Formula formula;
  private final Set<Term> quotients = new LinkedHashSet<>();

  private Quotients(Formula formula) {
    this.formula = formula;
  }

  static Quotients of(Formula formula) {
    return formula.theory(Quotients.class, Quotients::new);
  }

  /** The quotient cut towards zero. It is for the caller to tie it to its remainder. */
  Term whole(Term dividend, Term divisor) {
    Term quotient = formula.apply("whole_quotient", TermSort.INT, dividend, divisor);
    if (quotients.size() < MAX_PAIRED && !quotients.contains(quotient)) {
      for (Term other : quotients) {
        stateAtMost(quotient, other);
        stateAtMost(other, quotient);
      }
      quotients.add(quotient);
    }
    return quotient;
  }

  private void stateAtMost(Term low, Term high) {
    formula.axiom(
        dividend(low)
            .between(Term.of(0), dividend(high))
            .and(divisor(high).between(Term.of(1), divisor(low)))
            .implies(low.le(high)));
  }

  private static Term dividend(Term quotient) {
    return quotient.arguments().get(0);
  }

  private static Term divisor(Term quotient) {
    return quotient.arguments().get(1);
  }

  @Override
  public void saturate() {
    // Each axiom is stated as soon as its terms are known.
  }
}
