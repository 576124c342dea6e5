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
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.annotation.Nullable;

/**
 * Rounding to the nearest FLOAT or DOUBLE, as an uninterpreted function of an exact real.
 *
 * <p>The function has no greatest value: a result beyond its type's range stands for an overflow,
 * which is for the caller to rule out. It errs by a bounded amount, never falls as its argument
 * rises, and never crosses a value of the type. For that last rule to hold, every term that stands
 * for a float must be one that rounding leaves alone, even where its operation raises: an unknown,
 * a constant of the type, or a result of this class.
 */
public final class Rounding implements Theory {
  /** Only this many roundings are compared with every constant that any float is compared with. */
  private static final int MAX_ANCHORED = 16;

  private static final int MAX_CONSTANTS = 8;

  /** More than a few roundings err by, and less than the places that people keep. */
  private static final BigDecimal LEEWAY = new BigDecimal("1e-9");

  /** Above the error of any underflow. A shorter number than the true bound is solved sooner. */
  static final Term UNDERFLOW = Term.real(new BigDecimal("1e-44"));

  private static final BigDecimal DOUBLE_ERROR = new BigDecimal("1.12e-16");
  private static final BigDecimal FLOAT_ERROR = new BigDecimal("6e-8");
  private static final BigDecimal DOUBLE_OVERFLOW =
      Type.DOUBLE.max().add(new BigDecimal(Math.ulp(Double.MAX_VALUE) / 2));
  private static final BigDecimal FLOAT_OVERFLOW =
      Type.FLOAT.max().add(new BigDecimal(Math.ulp(Float.MAX_VALUE) / 2));

  private final Formula formula;
  private final Map<Term, Type> results = new LinkedHashMap<>();
  private final Map<Term, Type> constants = new LinkedHashMap<>();
  private final Map<Term, Optional<Term>> integers = new HashMap<>();
  private final Set<List<Term>> anchored = new HashSet<>();

  /** The operand of each {@code round} and its kin, by its result. */
  private final Map<Term, Term> unrounded = new HashMap<>();

  private Rounding(Formula formula) {
    this.formula = formula;
  }

  public static Rounding of(Formula formula) {
    return formula.theory(Rounding.class, Rounding::new);
  }

  /** Notes that two values of one type are compared, so that axioms may speak of that. */
  public static void compare(Formula formula, Symbolic left, Symbolic right) {
    if (left.type().isNumeric()) {
      Products.of(formula).compare(left.value(), right.value());
      Products.of(formula).compare(right.value(), left.value());
    }
    if (left.type().isFloating()) {
      of(formula).compare(left.type(), left.value(), right.value());
      of(formula).compare(left.type(), right.value(), left.value());
    }
  }

  /** The value of a floating type that is nearest to an integer or real. */
  public Term nearest(Type type, Term exact) {
    return round(type, exact, null);
  }

  /** The value nearest to an integer or real, given the range in which that probably lies. */
  public Term nearest(Type type, Term exact, @Nullable Range hint) {
    Term result = round(type, exact, hint);
    if (hint != null) {
      for (BigDecimal end : List.of(hint.low(), hint.high())) {
        if (Products.isShort(end) && end.abs().compareTo(type.max()) <= 0) {
          Monotonic.of(formula)
              .ordered(exact, Term.real(end), result, Term.real(Grid.nearest(type, end)));
        }
      }
    }
    return result;
  }

  /** Like {@link #nearest}, for a caller that bounds the result itself. */
  Term round(Type type, Term exact, @Nullable Range hint) {
    BigDecimal constant = exact.constant();
    if (constant != null && constant.abs().compareTo(type.max()) <= 0) {
      return Term.real(Grid.nearest(type, constant));
    }
    Term real = exact.toReal();
    Term result = formula.apply("nearest_" + type, TermSort.REAL, real);
    if (exact.sort() == TermSort.INT) {
      exactAt(type, result, exact);
      if (hint != null && hint.magnitude().compareTo(BigDecimal.valueOf(exactLimit(type))) <= 0) {
        return result;
      }
    }
    if (results.putIfAbsent(result, type) == null) {
      formula.axiom(isNear(result, real, relativeError(type), UNDERFLOW));
      Monotonic.of(formula).rising(type, real, result);
      anchor(result, Term.of(0));
      anchor(result, Term.of(1));
    }
    if (hint == null || hint.low().signum() < 0) {
      anchor(result, Term.of(-1));
    }
    if (hint == null || hint.magnitude().add(hint.magnitude()).compareTo(type.max()) > 0) {
      Term limit = Term.real(overflowAt(type));
      formula.axiom(real.lt(limit).implies(result.le(Term.real(type.max()))));
      formula.axiom(real.gt(limit.negate()).implies(result.ge(Term.real(type.min()))));
    }
    return result;
  }

  /** The least number that rounds to infinity. */
  public static BigDecimal overflowAt(Type type) {
    return type.is(Type.Kind.FLOAT) ? FLOAT_OVERFLOW : DOUBLE_OVERFLOW;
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

  /** States that a rounded result does not cross a value of its type. */
  void anchor(Term result, Term value) {
    if (results.containsKey(result) && anchored.add(List.of(result, value.toReal()))) {
      Term exact = result.arguments().get(0);
      Monotonic.of(formula).ordered(exact, value, result, value);
      Products.of(formula).compare(exact, value.toReal());
      IntegerRatios.of(formula).compare(result, value);
    }
  }

  /** States that rounding the opposite of what a result rounds gives the opposite result. */
  void mirror(Term result) {
    Type type = results.get(result);
    if (type != null) {
      Monotonic.of(formula).rising(type, result.arguments().get(0).negate(), result.negate());
    }
  }

  /** A float's term as an integer: FLOOR, CEILING, DOWN, HALF_UP or HALF_EVEN. */
  Term toInteger(Term value, RoundingMode mode) {
    Term integer = Digits.toInteger(value, mode);
    // A solver that has to find these out by trying integers may try thousands.
    Monotonic.of(formula).rising(mode, value, integer);
    if (mode == RoundingMode.FLOOR || mode == RoundingMode.CEILING) {
      IntegerRatios.of(formula).bracket(value, integer, mode);
    }
    return integer;
  }

  /** States that a rounded result is exact if what it rounds is this integer, and that is small. */
  void exactAt(Type type, Term result, Term integer) {
    if (result.constant() == null) {
      Term small = integer.between(-exactLimit(type), exactLimit(type));
      formula.axiom(result.arguments().get(0).eq(integer).and(small).implies(result.eq(integer)));
      integers.put(result, Optional.of(integer));
    }
  }

  /** An integer to which a float's term may well be equal, or null. It is a hint. */
  @Nullable
  Term likelyInteger(Term value) {
    BigDecimal constant = value.constant();
    if (constant != null) {
      return constant.scale() == 0 && Products.isShort(constant) ? value.floor() : null;
    }
    if (value.operator().equals("to_real")) {
      return value.floor();
    }
    if (value.operator().equals("ite") && !integers.containsKey(value)) {
      Term then = likelyInteger(value.arguments().get(1));
      Term otherwise = likelyInteger(value.arguments().get(2));
      integers.put(
          value,
          Optional.ofNullable(
              then == null || otherwise == null
                  ? then
                  : value.arguments().get(0).ite(then, otherwise)));
    }
    return integers.getOrDefault(value, Optional.empty()).orElse(null);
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
      Term operand = unrounded.get(branch);
      if (operand != null && constant != null) {
        compareNearly(operand, constant);
      }
    }
  }

  /** Notes that a result keeps only some of an operand's places, and returns it. */
  Term shortened(Term result, Term operand) {
    unrounded.put(result, operand);
    return result;
  }

  /** A percentage may pass 100 by a rounding error, and still not do so once it is shortened. */
  private void compareNearly(Term value, BigDecimal constant) {
    for (Term branch : branches(value, new LinkedHashSet<>())) {
      if (results.containsKey(branch)) {
        for (BigDecimal leeway : List.of(LEEWAY, LEEWAY.negate())) {
          Products.of(formula)
              .compare(
                  branch.arguments().get(0), Term.real(constant.add(constant.multiply(leeway))));
        }
      }
    }
  }

  /** The terms among which a value is chosen, as far as a few choices deep. */
  private static Set<Term> branches(Term value, Set<Term> found) {
    if (found.size() < MAX_ANCHORED && found.add(value) && value.operator().equals("ite")) {
      branches(value.arguments().get(1), found);
      branches(value.arguments().get(2), found);
    }
    return found;
  }

  @Override
  public void saturate() {
    List<Term> rounded = List.copyOf(results.keySet());
    for (Term result :
        rounded.subList(Math.max(0, rounded.size() - MAX_ANCHORED), rounded.size())) {
      constants.forEach(
          (constant, type) -> {
            if (type.equals(results.get(result))) {
              anchor(result, constant);
            }
          });
    }
  }
}
