package dev.surety.core.value;

import dev.surety.core.plan.Interval;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.Nullable;

/**
 * How the values of each type are SMT terms. In every type, the terms' order and equality are
 * DuckDB's.
 *
 * <ul>
 *   <li>BOOLEAN is a boolean.
 *   <li>An integer, a DATE in days and a timestamp in microseconds are integers, and a DECIMAL is
 *       its digits as an integer.
 *   <li>A FLOAT or DOUBLE is a real: its exact value, or one of three constants beyond all finite
 *       ones. Both zeros are 0.
 *   <li>An INTERVAL is a real: its microseconds, at 30 days a month, if its parts agree in sign.
 *   <li>Any other value is a real that stands for its place in the type's order.
 * </ul>
 */
public final class TypeTerms {
  public static final Term INFINITY = Term.real(new BigDecimal(BigInteger.TWO.pow(1024)));
  public static final Term NEGATIVE_INFINITY = INFINITY.negate();
  public static final Term NAN = INFINITY.times(2);

  private static final long DAY = 86_400_000_000L;

  private TypeTerms() {}

  public static TermSort sort(Type type) {
    if (type.is(Type.Kind.BOOLEAN)) {
      return TermSort.BOOL;
    }
    return type.isExact() || type.isTemporal() ? TermSort.INT : TermSort.REAL;
  }

  /** The term of a point on the number line of a type, which need not be a BOOLEAN. */
  public static Term number(Type type, BigDecimal number) {
    if (type.is(Type.Kind.BOOLEAN)) {
      return Term.of(number.signum() != 0);
    }
    return type.isFloating()
        ? Term.real(number)
        : Term.integer(number.movePointRight(type.scale()));
  }

  public static Symbolic constant(Formula formula, Literal literal) {
    return new Symbolic(Term.of(literal.isNull()), value(formula, literal), ValueSet.of(literal));
  }

  private static Term value(Formula formula, Literal literal) {
    Object value = literal.value();
    BigDecimal number = literal.number();
    if (number != null) {
      return number(literal.type(), number);
    }
    if (value instanceof Double) {
      double special = (Double) value;
      if (Double.isNaN(special)) {
        return NAN;
      }
      return special > 0 ? INFINITY : NEGATIVE_INFINITY;
    }
    if (value instanceof String) {
      return TextTheory.of(formula).constant((String) value);
    }
    if (value instanceof Interval) {
      return Term.real(place((Interval) value));
    }
    return sort(literal.type()) == TermSort.REAL
        ? Term.real(BigDecimal.ZERO)
        : number(literal.type(), BigDecimal.ZERO);
  }

  /**
   * DuckDB carries each part of an interval into the next, and then compares part by part. So one
   * day less an hour lies just below one day, above every interval of no days: at a fraction.
   */
  private static BigDecimal place(Interval interval) {
    long days = interval.days() + interval.micros() / DAY;
    long months = interval.months() + days / 30;
    BigDecimal micros = BigDecimal.valueOf(interval.micros() % DAY);
    return join(months, 30 * DAY, join(days % 30, DAY, micros));
  }

  private static BigDecimal join(long count, long unit, BigDecimal rest) {
    BigDecimal whole = BigDecimal.valueOf(count).multiply(BigDecimal.valueOf(unit));
    return whole.add(Long.signum(count) * rest.signum() < 0 ? rest.movePointLeft(13) : rest);
  }

  /** The interval at a whole number of microseconds, or null if there is none. */
  @Nullable
  private static Literal interval(BigDecimal place) {
    BigInteger[] parts = place.toBigInteger().divideAndRemainder(BigInteger.valueOf(DAY));
    return parts[0].bitLength() < Integer.SIZE
        ? new Literal(Type.INTERVAL, new Interval(0, parts[0].intValue(), parts[1].longValue()))
        : null;
  }

  /**
   * A value about which nothing is known but its type, and that it is a function of {@code
   * arguments}. The {@code key} identifies the function.
   */
  public static Symbolic unknown(
      Formula formula, Object key, String hint, ValueSet likely, List<Term> arguments) {
    Type type = likely.type();
    Term value = formula.apply(List.of(key, type), hint, sort(type), arguments);
    Symbolic result =
        new Symbolic(
            formula.apply(List.of(key, type, "null"), hint + "_null", TermSort.BOOL, arguments),
            value,
            likely);
    formula.axiom(isOfType(formula, type, value));
    return result;
  }

  private static Term isOfType(Formula formula, Type type, Term value) {
    if (type.is(Type.Kind.VARCHAR)) {
      return TextTheory.of(formula).isText(value);
    }
    if (!type.hasRange() || type.is(Type.Kind.BOOLEAN)) {
      return Term.TRUE;
    }
    Term ordinary = value.between(number(type, type.min()), number(type, type.max()));
    return type.isFloating()
        ? Term.any(ordinary, value.eq(NAN), value.eq(INFINITY), value.eq(NEGATIVE_INFINITY))
        : ordinary;
  }

  /** That the value lies in the set. */
  public static Term isIn(Formula formula, Symbolic symbolic, ValueSet values) {
    Term value = symbolic.value();
    List<Term> ways = new ArrayList<>(List.of(isOrdinary(formula, value, values)));
    if (values.mayBe(ValueSet.Special.NAN)) {
      ways.add(value.eq(NAN));
    }
    if (values.mayBe(ValueSet.Special.POSITIVE_INFINITY)) {
      ways.add(value.eq(INFINITY));
    }
    if (values.mayBe(ValueSet.Special.NEGATIVE_INFINITY)) {
      ways.add(value.eq(NEGATIVE_INFINITY));
    }
    return symbolic.isNull().ite(Term.of(values.mayBeNull()), Term.any(ways));
  }

  private static Term isOrdinary(Formula formula, Term value, ValueSet values) {
    Type type = values.type();
    Range range = values.range();
    Set<Literal> members = values.members();
    if (range == null) {
      return Term.FALSE;
    }
    if (members != null) {
      return Term.any(Lists.map(members, member -> value.eq(value(formula, member))));
    }
    if (type.is(Type.Kind.VARCHAR)) {
      boolean anyLength = range.equals(ValueSet.any(type).range());
      return anyLength
          ? Term.TRUE
          : TextTheory.of(formula)
              .length(value)
              .between(Term.integer(range.low()), Term.integer(range.high()));
    }
    if (!type.hasRange()) {
      return Term.TRUE;
    }
    Term inRange = isWithin(type, value, range);
    return values.mayBeZero() || !range.contains(BigDecimal.ZERO)
        ? inRange
        : inRange.and(value.ne(number(type, BigDecimal.ZERO)));
  }

  /** That a term lies in a range whose ends are values of its type. */
  public static Term isWithin(Type type, Term value, Range range) {
    return atLeast(type, value, range.low()).and(atMost(type, value, range.high()));
  }

  /**
   * That a term is not below a value of its type. Reals have no gaps, so a solver cannot get from
   * {@code x > 0} to the least positive float: such a bound is stated as the strict one.
   */
  public static Term atLeast(Type type, Term value, BigDecimal bound) {
    BigDecimal open = Grid.rounderBelow(type, bound);
    return open != null ? value.gt(number(type, open)) : value.ge(number(type, bound));
  }

  /** That a term is not above a value of its type. */
  public static Term atMost(Type type, Term value, BigDecimal bound) {
    BigDecimal open = Grid.rounderBelow(type, bound.negate());
    return open != null ? value.lt(number(type, open.negate())) : value.le(number(type, bound));
  }

  /** The terms whose values {@link #decode} needs. */
  public static List<Term> probes(Formula formula, Symbolic symbolic) {
    List<Term> own = List.of(symbolic.isNull(), symbolic.value());
    return symbolic.type().is(Type.Kind.VARCHAR)
        ? Lists.concat(own, TextTheory.of(formula).probes())
        : own;
  }

  /** The value that a model suggests, or null if it suggests none. */
  @Nullable
  public static Literal decode(Formula formula, Symbolic symbolic, Map<Term, BigDecimal> model) {
    Type type = symbolic.type();
    BigDecimal number = model.get(symbolic.value());
    if (BigDecimal.ONE.equals(model.get(symbolic.isNull()))) {
      return Literal.nullOf(type);
    }
    if (number == null) {
      return null;
    }
    if (type.is(Type.Kind.VARCHAR)) {
      return Literal.of(TextTheory.of(formula).decode(symbolic.value(), model));
    }
    if (type.is(Type.Kind.INTERVAL)) {
      return interval(number);
    }
    if (type.isFloating() && Term.real(number).equals(NAN)) {
      return new Literal(type, Double.NaN);
    }
    return type.hasRange() ? Literal.of(type, number.movePointLeft(type.scale())) : null;
  }
}
