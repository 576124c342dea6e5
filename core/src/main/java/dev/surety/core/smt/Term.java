package dev.surety.core.smt;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.annotation.Nullable;

/**
 * An SMT term. Constants are folded, and an integer beside a real is converted. Terms of one {@link
 * Formula} are shared, so those of equal structure are equal, cheaply.
 */
public final class Term {
  public static final Term TRUE = new Term(null, "true", TermSort.BOOL, List.of(), null);
  public static final Term FALSE = new Term(null, "false", TermSort.BOOL, List.of(), null);

  @Nullable private final Formula owner;
  private final String operator;
  private final TermSort sort;
  private final List<Term> arguments;
  @Nullable private final BigDecimal constant;
  private final int hash;

  Term(
      @Nullable Formula owner,
      String operator,
      TermSort sort,
      List<Term> arguments,
      @Nullable BigDecimal constant) {
    this.owner = owner;
    this.operator = operator;
    this.sort = sort;
    this.arguments = arguments;
    this.constant = constant;
    this.hash =
        constant != null ? constant.hashCode() : 961 * operator.hashCode() + arguments.hashCode();
  }

  public static Term of(boolean value) {
    return value ? TRUE : FALSE;
  }

  public static Term of(long value) {
    return number(TermSort.INT, BigDecimal.valueOf(value));
  }

  public static Term integer(BigDecimal value) {
    return number(TermSort.INT, value);
  }

  public static Term real(BigDecimal value) {
    return number(TermSort.REAL, value);
  }

  private static Term number(TermSort sort, BigDecimal value) {
    boolean whole =
        sort == TermSort.INT || value.scale() <= 0 || value.stripTrailingZeros().scale() <= 0;
    return new Term(
        null,
        "",
        sort,
        List.of(),
        whole ? value.setScale(0, RoundingMode.UNNECESSARY) : value.stripTrailingZeros());
  }

  public static Term all(Term... terms) {
    return all(List.of(terms));
  }

  public static Term all(Collection<Term> terms) {
    return connect("and", TRUE, terms);
  }

  public static Term any(Term... terms) {
    return any(List.of(terms));
  }

  public static Term any(Collection<Term> terms) {
    return connect("or", FALSE, terms);
  }

  private static Term connect(String operator, Term neutral, Collection<Term> terms) {
    Set<Term> parts = new LinkedHashSet<>(terms);
    parts.remove(neutral);
    if (parts.contains(neutral.not())) {
      return neutral.not();
    }
    if (parts.size() < 2) {
      return parts.isEmpty() ? neutral : parts.iterator().next();
    }
    return make(operator, TermSort.BOOL, List.copyOf(parts));
  }

  private static Term make(String operator, TermSort sort, List<Term> arguments) {
    for (Term argument : arguments) {
      if (argument.owner != null) {
        return argument.owner.share(operator, sort, arguments);
      }
    }
    throw new IllegalArgumentException("cannot fold " + operator + " of " + arguments);
  }

  public TermSort sort() {
    return sort;
  }

  /** The SMT-LIB operator, or the symbol of an uninterpreted function. Empty for a number. */
  public String operator() {
    return operator;
  }

  public List<Term> arguments() {
    return arguments;
  }

  /** The value of a numeric constant; null for any other term. */
  @Nullable
  public BigDecimal constant() {
    return constant;
  }

  public Term not() {
    if (owner == null) {
      return of(this == FALSE);
    }
    return operator.equals("not") ? arguments.get(0) : make("not", TermSort.BOOL, List.of(this));
  }

  public Term and(Term other) {
    return all(this, other);
  }

  public Term or(Term other) {
    return any(this, other);
  }

  public Term implies(Term other) {
    return not().or(other);
  }

  /** If this, then the first, else the second. */
  public Term ite(Term then, Term otherwise) {
    if (then.sort != otherwise.sort) {
      return ite(then.toReal(), otherwise.toReal());
    }
    if (owner == null || then.equals(otherwise)) {
      return this == FALSE ? otherwise : then;
    }
    if (then.sort == TermSort.BOOL && then.owner == null) {
      return then == TRUE ? or(otherwise) : not().and(otherwise);
    }
    if (then.sort == TermSort.BOOL && otherwise.owner == null) {
      return otherwise == TRUE ? implies(then) : and(then);
    }
    return make("ite", then.sort, List.of(this, then, otherwise));
  }

  public Term eq(Term other) {
    if (sort != other.sort) {
      return toReal().eq(other.toReal());
    }
    if (equals(other) || (owner == null && other.owner == null)) {
      return of(equals(other));
    }
    if (sort == TermSort.BOOL && (owner == null || other.owner == null)) {
      return owner == null ? ite(other, other.not()) : other.eq(this);
    }
    return make(
        "=", TermSort.BOOL, hash <= other.hash ? List.of(this, other) : List.of(other, this));
  }

  public Term ne(Term other) {
    return eq(other).not();
  }

  /** At most; FALSE is below TRUE. */
  public Term le(Term other) {
    if (sort != other.sort) {
      return toReal().le(other.toReal());
    }
    if (sort == TermSort.BOOL) {
      return implies(other);
    }
    if (constant != null && other.constant != null) {
      return of(constant.compareTo(other.constant) <= 0);
    }
    return equals(other) ? TRUE : make("<=", TermSort.BOOL, List.of(this, other));
  }

  public Term lt(Term other) {
    return other.le(this).not();
  }

  public Term ge(Term other) {
    return other.le(this);
  }

  public Term gt(Term other) {
    return le(other).not();
  }

  public Term between(Term low, Term high) {
    return ge(low).and(le(high));
  }

  public Term between(long low, long high) {
    return between(of(low), of(high));
  }

  public Term plus(Term other) {
    if (sort != other.sort) {
      return toReal().plus(other.toReal());
    }
    if (constant != null && other.constant != null) {
      return number(sort, constant.add(other.constant));
    }
    if (is(0) || other.is(0)) {
      return is(0) ? other : this;
    }
    return make("+", sort, List.of(this, other));
  }

  public Term minus(Term other) {
    return plus(other.negate());
  }

  public Term negate() {
    return times(-1);
  }

  public Term abs() {
    return ge(0).ite(this, negate());
  }

  /**
   * The product. One of two unknowns is an uninterpreted function to a {@link Arithmetic#LINEAR}
   * query, which knows only the axioms stated about it.
   */
  public Term times(Term other) {
    if (sort != other.sort) {
      return toReal().times(other.toReal());
    }
    if (constant != null && other.constant != null) {
      return number(sort, constant.multiply(other.constant));
    }
    if (other.constant != null) {
      return other.times(this);
    }
    if (is(0) || is(1)) {
      return is(0) ? this : other;
    }
    return make(
        "*",
        sort,
        constant != null || hash <= other.hash ? List.of(this, other) : List.of(other, this));
  }

  /** An integer divided by a positive integer, rounded down. */
  public Term floorDiv(BigDecimal divisor) {
    if (constant != null) {
      return integer(constant.divide(divisor, 0, RoundingMode.FLOOR));
    }
    return integer(divisor).is(1)
        ? this
        : make("div", TermSort.INT, List.of(this, integer(divisor)));
  }

  public Term floorDiv(long divisor) {
    return floorDiv(BigDecimal.valueOf(divisor));
  }

  /** What {@link #floorDiv} leaves: from zero to below the divisor. */
  public Term floorMod(long divisor) {
    return minus(floorDiv(divisor).times(divisor));
  }

  /**
   * The exact quotient by a positive constant, as a real. Of a constant it must be a finite
   * decimal.
   */
  public Term over(BigDecimal divisor) {
    return constant != null
        ? real(constant.divide(divisor))
        : make("/", TermSort.REAL, List.of(toReal(), real(divisor)));
  }

  /** The greatest integer that is not above this. */
  public Term floor() {
    if (constant != null) {
      return integer(constant.setScale(0, RoundingMode.FLOOR));
    }
    if (operator.equals("to_real")) {
      return arguments.get(0);
    }
    return sort == TermSort.INT ? this : make("to_int", TermSort.INT, List.of(this));
  }

  public Term toReal() {
    if (sort == TermSort.BOOL) {
      throw new IllegalArgumentException("not a number: " + this);
    }
    if (constant != null) {
      return real(constant);
    }
    return sort == TermSort.REAL ? this : make("to_real", TermSort.REAL, List.of(this));
  }

  public Term eq(long other) {
    return eq(of(other));
  }

  public Term lt(long other) {
    return lt(of(other));
  }

  public Term le(long other) {
    return le(of(other));
  }

  public Term gt(long other) {
    return gt(of(other));
  }

  public Term ge(long other) {
    return ge(of(other));
  }

  public Term plus(long other) {
    return plus(of(other));
  }

  public Term minus(long other) {
    return minus(of(other));
  }

  public Term times(long other) {
    return times(of(other));
  }

  /** Whether this is a product of two unknowns. */
  public boolean isNonlinear() {
    return operator.equals("*") && arguments.get(0).constant == null;
  }

  private boolean is(long value) {
    return constant != null && constant.compareTo(BigDecimal.valueOf(value)) == 0;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (this == other) {
      return true;
    }
    return constant != null
        && other instanceof Term
        && sort == ((Term) other).sort
        && constant.equals(((Term) other).constant);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  /** The term in SMT-LIB, with nothing shared. */
  @Override
  public String toString() {
    if (constant != null) {
      String digits =
          constant.abs().toPlainString()
              + (sort == TermSort.REAL && constant.scale() == 0 ? ".0" : "");
      return constant.signum() < 0 ? "(- " + digits + ")" : digits;
    }
    return arguments.isEmpty()
        ? operator
        : arguments.stream()
            .map(Term::toString)
            .collect(Collectors.joining(" ", "(" + operator + " ", ")"));
  }
}
