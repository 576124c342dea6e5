package dev.surety.core.function.number;

import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.smt.Theory;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Uninterpreted functions that never fall as their argument rises, compared in pairs. */
final class Monotonic implements Theory {
  /** Only this many applications of one function are compared. */
  private static final int MAX_PAIRED = 12;

  private final Formula formula;
  private final Map<Object, Map<Term, Term>> applications = new HashMap<>();

  private Monotonic(Formula formula) {
    this.formula = formula;
  }

  static Monotonic of(Formula formula) {
    return formula.theory(Monotonic.class, Monotonic::new);
  }

  /** Relates one application of the function that {@code key} identifies to those before it. */
  void rising(Object key, Term argument, Term result) {
    Map<Term, Term> earlier = applications.computeIfAbsent(key, unused -> new LinkedHashMap<>());
    if (argument.constant() == null
        && earlier.size() < MAX_PAIRED
        && !earlier.containsKey(argument)) {
      earlier.forEach((other, itsResult) -> ordered(argument, other, result, itsResult));
      earlier.put(argument, result);
    }
  }

  /** States that two results are in the order of their arguments, or equal. */
  void ordered(Term argument, Term otherArgument, Term result, Term otherResult) {
    Term first = argument;
    Term second = otherArgument;
    if (numerator(first).sort() == TermSort.INT && numerator(second).sort() == TermSort.INT) {
      // Only of integers does a solver see that the greater is greater by at least 1.
      first = numerator(argument).times(denominator(otherArgument));
      second = numerator(otherArgument).times(denominator(argument));
    }
    formula.axiom(first.le(second).implies(result.le(otherResult)));
    formula.axiom(first.ge(second).implies(result.ge(otherResult)));
  }

  /** A term is its numerator over its denominator. The first is an integer if it is seen to be. */
  private static Term numerator(Term term) {
    Term top = hasDenominator(term) ? term.arguments().get(0) : term;
    return top.operator().equals("to_real") ? top.floor() : top;
  }

  private static Term denominator(Term term) {
    return hasDenominator(term) ? term.arguments().get(1).floor() : Term.of(1);
  }

  private static boolean hasDenominator(Term term) {
    BigDecimal divisor = term.operator().equals("/") ? term.arguments().get(1).constant() : null;
    return divisor != null && divisor.scale() == 0;
  }

  @Override
  public void saturate() {
    // Each axiom is stated as soon as its terms are known.
  }
}
