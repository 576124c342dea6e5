package dev.surety.core.function.number;

import dev.surety.core.plan.Type;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.smt.Theory;
import dev.surety.core.value.Grid;
import dev.surety.core.value.Range;
import dev.surety.core.value.Symbolic;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.Nullable;

/**
 * Rounding to the nearest FLOAT or DOUBLE, as an uninterpreted function of an exact real.
 *
 * <p>The function has no greatest value: a result beyond its type's range stands for an overflow,
 * which is for the caller to rule out. It errs by a bounded amount, never falls as its argument
 * rises, and never crosses a value of the type. For that last rule to hold, every term that stands
 * for a float must be one that rounding leaves alone, even where its operation raises: an unknown,
 * a constant of the type, a result of this class, or a small integer.
 */
public final class Rounding implements Theory {
  /** Only this many roundings are compared in pairs, and with every constant of the formula. */
  private static final int MAX_PAIRED = 12;

  private static final int MAX_CONSTANTS = 8;

  /** Above the error of any underflow. A shorter number than the true bound is solved sooner. */
  private static final Term UNDERFLOW = Term.real(new BigDecimal("1e-44"));

  private static final BigDecimal DOUBLE_ERROR = new BigDecimal("1.12e-16");
  private static final BigDecimal FLOAT_ERROR = new BigDecimal("6e-8");

  private final Formula formula;
  private final Map<Term, Type> results = new LinkedHashMap<>();
  private final Map<Term, Type> constants = new LinkedHashMap<>();
  private final Map<Term, Term> integers = new HashMap<>();
  private final Set<Term> notIntegers = new HashSet<>();
  private final Set<List<Term>> related = new HashSet<>();

  private Rounding(Formula formula) {
    this.formula = formula;
  }

  public static Rounding of(Formula formula) {
    return formula.theory(Rounding.class, Rounding::new);
  }

  /** Notes that two values of one type are compared, which matters if either is a rounded float. */
  public static void compare(Formula formula, Symbolic left, Symbolic right) {
    if (left.type().isFloating()) {
      of(formula).compare(left.type(), left.value(), right.value());
      of(formula).compare(left.type(), right.value(), left.value());
    }
  }

  /** The value of a floating type that is nearest to an integer or real. */
  public Term nearest(Type type, Term exact) {
    return nearest(type, exact, null);
  }

  /** The value nearest to an integer or real, given the range in which it probably lies. */
  public Term nearest(Type type, Term exact, @Nullable Range hint) {
    BigDecimal constant = exact.constant();
    if (constant != null && constant.abs().compareTo(type.max()) <= 0) {
      return Term.real(Grid.nearest(type, constant));
    }
    Term real = exact.toReal();
    Term result = formula.apply("nearest_" + type, TermSort.REAL, real);
    if (results.putIfAbsent(result, type) == null) {
      formula.axiom(isNear(result, real, relativeError(type), UNDERFLOW));
      anchor(result, Term.of(0));
      anchor(result, Term.of(1));
      if (exact.sort() == TermSort.INT) {
        exactAt(type, result, exact);
      }
    }
    if (hint == null || hint.low().signum() < 0) {
      anchor(result, Term.of(-1));
    }
    if (hint != null) {
      for (BigDecimal end : List.of(hint.low(), hint.high())) {
        if (Products.isShort(end) && end.abs().compareTo(type.max()) <= 0) {
          bound(type, result, end);
        }
      }
    }
    return result;
  }

  /** The greatest integer up to which all integers are values of the type. */
  static long exactLimit(Type type) {
    return type.is(Type.Kind.FLOAT) ? 1L << 24 : 1L << 53;
  }

  /** A bound on the error of one rounding, relative to the exact value, underflow apart. */
  static BigDecimal relativeError(Type type) {
    return type.is(Type.Kind.FLOAT) ? FLOAT_ERROR : DOUBLE_ERROR;
  }

  /** That a value is within a relative error, plus an absolute one, of an exact one. */
  static Term isNear(Term value, Term exact, BigDecimal relative, Term absolute) {
    Term less = exact.times(Term.real(BigDecimal.ONE.subtract(relative)));
    Term more = exact.times(Term.real(BigDecimal.ONE.add(relative)));
    return exact
        .ge(0)
        .ite(
            value.between(less.minus(absolute), more.plus(absolute)),
            value.between(more.minus(absolute), less.plus(absolute)));
  }

  /** States that a result of {@link #nearest} does not cross a value of its type. */
  void anchor(Term result, Term value) {
    if (results.containsKey(result) && related.add(List.of(result, value.toReal()))) {
      Term exact = result.arguments().get(0);
      ordered(exact, value, result, value);
      if (value.constant() != null) {
        Products.of(formula).compare(exact, value);
      }
    }
  }

  /**
   * States that a result of {@link #nearest} is exact if it rounds this integer, and that is small.
   */
  void exactAt(Type type, Term result, Term integer) {
    if (results.containsKey(result)) {
      Term small = integer.between(-exactLimit(type), exactLimit(type));
      formula.axiom(result.arguments().get(0).eq(integer).and(small).implies(result.eq(integer)));
      integers.put(result, integer);
    }
  }

  /** An integer to which a float's term is probably equal, or null. It is a hint. */
  @Nullable
  Term likelyInteger(Term value) {
    BigDecimal constant = value.constant();
    if (constant != null) {
      return constant.scale() == 0 && Products.isShort(constant) ? value.floor() : null;
    }
    if (value.operator().equals("to_real")) {
      return value.floor();
    }
    if (value.operator().equals("ite") && !integers.containsKey(value) && notIntegers.add(value)) {
      Term then = likelyInteger(value.arguments().get(1));
      Term otherwise = likelyInteger(value.arguments().get(2));
      if (then != null) {
        integers.put(
            value, otherwise == null ? then : value.arguments().get(0).ite(then, otherwise));
      }
    }
    return integers.get(value);
  }

  private void bound(Type type, Term result, BigDecimal end) {
    Term exact = result.arguments().get(0);
    ordered(exact, Term.real(end), result, Term.real(Grid.nearest(type, end)));
  }

  private void compare(Type type, Term value, Term other) {
    BigDecimal constant = other.constant();
    if (constant != null && !Products.isShort(constant)) {
      return;
    }
    if (constant != null && constants.size() < MAX_CONSTANTS) {
      constants.put(other, type);
    }
    for (Term branch : branches(value, new LinkedHashSet<>())) {
      if (type.equals(results.get(branch))) {
        anchor(branch, other);
      }
    }
  }

  /** The terms among which a value is chosen, as far as a few choices deep. */
  private static Set<Term> branches(Term value, Set<Term> found) {
    if (found.size() < 2 * MAX_PAIRED && found.add(value) && value.operator().equals("ite")) {
      branches(value.arguments().get(1), found);
      branches(value.arguments().get(2), found);
    }
    return found;
  }

  /** States that two results are in the order of their exact values, or equal. */
  private void ordered(Term exact, Term otherExact, Term result, Term otherResult) {
    formula.axiom(exact.le(otherExact).implies(result.le(otherResult)));
    formula.axiom(exact.ge(otherExact).implies(result.ge(otherResult)));
  }

  @Override
  public void saturate() {
    List<Term> earlier = new ArrayList<>();
    for (Map.Entry<Term, Type> entry : results.entrySet()) {
      if (earlier.size() == MAX_PAIRED) {
        return;
      }
      Term result = entry.getKey();
      Type type = entry.getValue();
      constants.forEach(
          (constant, itsType) -> {
            if (itsType.equals(type)) {
              anchor(result, constant);
            }
          });
      for (Term other : earlier) {
        if (type.equals(results.get(other)) && related.add(List.of(result, other, other))) {
          ordered(result.arguments().get(0), other.arguments().get(0), result, other);
        }
      }
      earlier.add(result);
    }
  }
}
