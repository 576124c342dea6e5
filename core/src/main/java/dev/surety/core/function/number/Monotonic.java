package dev.surety.core.function.number;

import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.Theory;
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
    formula.axiom(argument.le(otherArgument).implies(result.le(otherResult)));
    formula.axiom(argument.ge(otherArgument).implies(result.ge(otherResult)));
  }

  @Override
  public void saturate() {
    // Each axiom is stated as soon as its terms are known.
  }
}
