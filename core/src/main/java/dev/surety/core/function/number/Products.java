package dev.surety.core.function.number;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.smt.Theory;
import dev.surety.core.value.Range;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TypeTerms;
import dev.surety.core.value.ValueSet;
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
 * Products and quotients of unknowns, with linear axioms that let a {@link
 * dev.surety.core.smt.Arithmetic#LINEAR} query reason about them.
 *
 * <p>Nearly all the axioms say one thing: the sign of {@code (x - c) * (y - d)} follows from those
 * of its factors. For constants c and d that is linear in x, y and their product. Hints only choose
 * the constants, so a wrong one costs a proof and no more.
 */
public final class Products implements Theory {
  /** Only this many products are compared in pairs. */
  private static final int MAX_PAIRED = 10;

  /**
   * Only this many are compared in every way: with their factors in both orders, and as integers.
   */
  private static final int MAX_THOROUGH = 4;

  /** A factor with at most this many likely values is taken case by case. */
  private static final int MAX_CASES = 8;

  /** A bound with more digits slows the solver, and is seldom more than its type's limit. */
  private static final int MAX_DIGITS = 64;

  private static final String QUOTIENT = "quotient";

  private static final Term ZERO = Term.of(0);

  private final Formula formula;
  private final Map<Term, List<Term>> factors = new LinkedHashMap<>();
  private final Map<Term, Set<Term>> landmarks = new HashMap<>();
  private final Map<Term, List<Term>> likelyEnds = new HashMap<>();
  private final Set<List<Term>> stated = new HashSet<>();
  private int paired;

  private Products(Formula formula) {
    this.formula = formula;
  }

  public static Products of(Formula formula) {
    return formula.theory(Products.class, Products::new);
  }

  /** The product of two integers or reals. */
  public Term times(Term left, Term right) {
    return times(left, null, right, null);
  }

  /** The product of two integers or reals, each with the range in which it probably lies. */
  public Term times(Term left, @Nullable Range leftHint, Term right, @Nullable Range rightHint) {
    Term product = left.times(right);
    if (left.constant() != null || right.constant() != null) {
      return product;
    }
    Term x = product.sort() == TermSort.REAL ? left.toReal() : left;
    Term y = product.sort() == TermSort.REAL ? right.toReal() : right;
    if (factors.putIfAbsent(product, List.of(x, y)) == null) {
      // A linear query would not otherwise see that equal factors in another order give the same.
      formula.axiom(product.eq(formula.apply("times", product.sort(), x, y)));
      formula.axiom(product.eq(formula.apply("times", product.sort(), y, x)));
      signs(x, ZERO, y, ZERO);
    }
    List<Term> leftEnds = ends(leftHint, x.sort());
    List<Term> rightEnds = ends(rightHint, y.sort());
    if (product.sort() == TermSort.INT) {
      // Among reals most landmarks are the anchors of a quotient, which need no corners.
      likelyEnds.putIfAbsent(x, leftEnds);
      likelyEnds.putIfAbsent(y, rightEnds);
    }
    units(leftHint).forEach(unit -> signs(x, unit, y, ZERO));
    units(rightHint).forEach(unit -> signs(x, ZERO, y, unit));
    leftEnds.forEach(end -> signs(x, end, y, ZERO));
    rightEnds.forEach(end -> signs(x, ZERO, y, end));
    leftEnds.forEach(c -> rightEnds.forEach(d -> signs(x, c, y, d)));
    return product;
  }

  /** The product of two numbers' terms: of their digits, where they are DECIMALs. */
  public Term times(Symbolic left, Symbolic right) {
    Term product = times(left.value(), hint(left.likely()), right.value(), hint(right.likely()));
    if (factors.containsKey(product)) {
      cases(left, right.value());
      cases(right, left.value());
    }
    return product;
  }

  /** Whether a term is an exact quotient by an unknown. Its arguments are dividend and divisor. */
  public static boolean isQuotient(Term term) {
    return term.operator().startsWith(QUOTIENT + "!") && term.arguments().size() == 2;
  }

  /** The exact quotient, as a real. It is arbitrary where the divisor is zero. */
  public Term over(Term dividend, Term divisor) {
    return over(dividend, divisor, null, null);
  }

  /** The exact quotient, given the ranges in which the divisor and the quotient probably lie. */
  public Term over(
      Term dividend, Term divisor, @Nullable Range divisorHint, @Nullable Range quotientHint) {
    BigDecimal constant = divisor.constant();
    if (constant != null && constant.signum() != 0 && dividend.constant() == null) {
      return dividend.times(constant.signum()).over(constant.abs());
    }
    Term quotient = formula.apply(QUOTIENT, TermSort.REAL, dividend.toReal(), divisor.toReal());
    Term product = times(quotient, quotientHint, divisor, divisorHint);
    formula.axiom(divisor.eq(0).or(product.eq(dividend)));

    return quotient;
  }

  /**
   * Notes that a term is compared with another: a landmark, if this is a factor and that constant.
   */
  void compare(Term term, Term other) {
    BigDecimal constant = other.constant();
    if (constant != null && constant.signum() != 0 && isShort(constant)) {
      Set<Term> known = landmarks.computeIfAbsent(term, unused -> new LinkedHashSet<>());
      if (known.size() < MAX_CASES) {
        known.add(other);
      }
    }
  }

  /** The range of a number's term, if it lies in the set. */
  @Nullable
  static Range hint(ValueSet likely) {
    Range range = likely.range();
    return range == null ? null : range.map(end -> end.movePointRight(likely.type().scale()));
  }

  /** Whether a constant is short enough to be worth an axiom. */
  static boolean isShort(BigDecimal constant) {
    return constant.precision() <= MAX_DIGITS && Math.abs(constant.scale()) <= MAX_DIGITS;
  }

  private void cases(Symbolic factor, Term other) {
    Type type = factor.type();
    if (type.scale() > 0) {
      Term one = Term.integer(BigDecimal.ONE.movePointRight(type.scale()));
      signs(factor.value(), one, other, ZERO);
    }
    Set<Literal> few = factor.likely().enumerate(MAX_CASES);
    if (few != null) {
      for (Literal member : few) {
        Term value = TypeTerms.constant(formula, member).value();
        formula.axiom(
            factor.value().eq(value).implies(factor.value().times(other).eq(value.times(other))));
      }
    }
  }

  private static List<Term> units(@Nullable Range hint) {
    return hint != null && hint.low().signum() >= 0
        ? List.of(Term.of(1))
        : List.of(Term.of(1), Term.of(-1));
  }

  private static List<Term> ends(@Nullable Range hint, TermSort sort) {
    List<Term> ends = new ArrayList<>();
    if (hint != null) {
      for (BigDecimal end : List.of(hint.low(), hint.high())) {
        if (end.signum() != 0 && isShort(end)) {
          ends.add(sort == TermSort.INT ? Term.real(end).floor() : Term.real(end));
        }
      }
    }
    return ends;
  }

  /** States the sign of {@code (x - c) * (y - d)}. */
  private void signs(Term x, Term c, Term y, Term d) {
    if (!stated.add(List.of(x, c, y, d))) {
      return;
    }
    Term crossed = x.times(y).plus(c.times(d));
    Term straight = x.times(d).plus(y.times(c));
    formula.axiom(signs(x, c, y, d, crossed, straight));
  }

  /** That {@code p - q} has the sign of {@code (x - c) * (y - d)}. */
  private static Term signs(Term x, Term c, Term y, Term d, Term p, Term q) {
    return Term.all(
        p.gt(q).eq(x.gt(c).and(y.gt(d)).or(x.lt(c).and(y.lt(d)))),
        p.lt(q).eq(x.gt(c).and(y.lt(d)).or(x.lt(c).and(y.gt(d)))));
  }

  @Override
  public void saturate() {
    List<List<Term>> products = new ArrayList<>(factors.values());
    for (List<Term> product : products) {
      Term x = product.get(0);
      Term y = product.get(1);
      landmarks.getOrDefault(x, Set.of()).forEach(c -> withEnds(y).forEach(d -> signs(x, c, y, d)));
      landmarks.getOrDefault(y, Set.of()).forEach(d -> withEnds(x).forEach(c -> signs(x, c, y, d)));
    }
    for (; paired < Math.min(products.size(), MAX_PAIRED); paired++) {
      List<Term> later = products.get(paired);
      for (List<Term> earlier : products.subList(0, paired)) {
        if (earlier.get(0).sort() == later.get(0).sort()) {
          pair(earlier.get(0), earlier.get(1), later.get(0), later.get(1));
        }
      }
    }
  }

  /** Zero, and the likely ends of a factor. */
  private List<Term> withEnds(Term factor) {
    return Lists.concat(List.of(ZERO), likelyEnds.getOrDefault(factor, List.of()));
  }

  /** Relates {@code a * b} to {@code x * y}. */
  private void pair(Term a, Term b, Term x, Term y) {
    boolean straight = a.equals(x) || b.equals(y);
    boolean crossed = a.equals(y) || b.equals(x);
    if (straight || !crossed) {
      aligned(a, b, x, y);
    }
    if (!straight && (crossed || paired < MAX_THOROUGH)) {
      aligned(a, b, y, x);
    }
  }

  private void aligned(Term a, Term b, Term x, Term y) {
    Term first = a.times(b);
    Term second = x.times(y);
    formula.axiom(a.eq(x).implies(signs(a, ZERO, b, y, first, second)));
    formula.axiom(b.eq(y).implies(signs(b, ZERO, a, x, first, second)));
    if (first.sort() == TermSort.INT && paired < MAX_THOROUGH) {
      steps(a, x, b, y);
      steps(b, y, a, x);
    }
    if (!a.equals(x) && !b.equals(y)) {
      grows(a, b, x, y);
      grows(x, y, a, b);
    }
  }

  /** States that different multiples of one integer lie at least that far apart. */
  private void steps(Term unit, Term sameUnit, Term count, Term otherCount) {
    Term gap = unit.times(count).minus(sameUnit.times(otherCount));
    formula.axiom(
        unit.eq(sameUnit)
            .and(count.ne(otherCount))
            .implies(gap.ge(unit).or(gap.le(unit.negate()))));
  }

  /** States that a product grows with factors that are not negative. */
  private void grows(Term a, Term b, Term x, Term y) {
    Term first = a.times(b);
    Term second = x.times(y);
    Term ordered = Term.all(a.ge(0), b.ge(0), a.le(x), b.le(y));
    formula.axiom(ordered.implies(first.le(second)));
    formula.axiom(Term.all(ordered, a.lt(x), b.lt(y)).implies(first.lt(second)));
  }
}
