package dev.surety.core.witness;

import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TypeTerms;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import javax.annotation.Nullable;

/** The medians and quantiles of one group. */
final class Quantiles {
  private static final BigDecimal HALF = new BigDecimal("0.5");

  /** More than rounding moves a value that is interpolated between equal ends, relative to it. */
  private static final Term RELATIVE_ERROR = Term.real(new BigDecimal("1e-15"));

  /** Halving a double at least this large is exact. */
  private static final Term TINY = Term.real(new BigDecimal("1e-300"));

  /** DuckDB interpolates with doubles, which hold this many digits and a half exactly. */
  private static final int EXACT_DIGITS = 14;

  private final Aggregates aggregates;

  /** The discrete quantiles of each bag of values, by their fractions. */
  private final Map<List<Object>, NavigableMap<BigDecimal, Term>> picked = new HashMap<>();

  Quantiles(Aggregates aggregates) {
    this.aggregates = aggregates;
  }

  /** One of the values, and no smaller for a larger fraction. */
  @Nullable
  Symbolic discrete(AggregateCall call) {
    Symbolic value = aggregates.valueAt(call, aggregates.someMember(call));
    BigDecimal fraction = fraction(call);
    // A negative fraction, like a descending order, counts from the other end.
    if (value != null
        && fraction != null
        && fraction.signum() >= 0
        && call.order().isEmpty()
        && !value.type().isNested()) {
      NavigableMap<BigDecimal, Term> others =
          picked.computeIfAbsent(
              List.of(call.argument(0), call.filter(), call.distinct()), key -> new TreeMap<>());
      Map.Entry<BigDecimal, Term> below = others.floorEntry(fraction);
      Map.Entry<BigDecimal, Term> above = others.ceilingEntry(fraction);
      aggregates.group.state(
          value
              .isPresent()
              .implies(
                  Term.all(
                      below == null ? Term.TRUE : below.getValue().le(value.value()),
                      above == null ? Term.TRUE : above.getValue().ge(value.value()))));
      others.put(fraction, value.value());
    }
    return value;
  }

  /** A value between the extremes, give or take its rounding. */
  @Nullable
  Symbolic interpolated(AggregateCall call) {
    Symbolic value = aggregates.nullWithoutValues(call);
    BigDecimal fraction = fraction(call);
    if (value == null || fraction == null) {
      return value;
    }
    boolean halfway = fraction.compareTo(HALF) == 0;
    Type input = call.argument(0).type();
    boolean covered =
        value.type().is(Type.Kind.DOUBLE)
            ? input.is(Type.Kind.INTEGER) || input.is(Type.Kind.DOUBLE)
            : halfway
                && input.equals(value.type())
                && input.is(Type.Kind.DECIMAL)
                && input.precision() <= EXACT_DIGITS;
    if (covered) {
      aggregates.group.owner.encoding.agenda.later(
          1, () -> stateBetweenExtremes(call, value.value(), halfway));
    }
    return value;
  }

  private void stateBetweenExtremes(AggregateCall call, Term result, boolean halfway) {
    Group.Chosen lowest = aggregates.extreme(call, 0, false);
    Symbolic least = aggregates.argument(call, lowest.row);
    Symbolic greatest = aggregates.argument(call, aggregates.extreme(call, 0, true).row);
    Term finite =
        least.type().isExact()
            ? Term.TRUE
            : least
                .value()
                .gt(TypeTerms.NEGATIVE_INFINITY)
                .and(greatest.value().lt(TypeTerms.INFINITY));
    Term signs =
        least.value().ge(0).implies(result.ge(0)).and(greatest.value().le(0).implies(result.le(0)));
    Term between =
        result.between(
            least.value().minus(margin(least, halfway)),
            greatest.value().plus(margin(greatest, halfway)));
    aggregates.group.state(lowest.found.eq(aggregates.hasValues(call)));
    aggregates.group.state(lowest.found.and(finite).implies(signs.and(between)));
  }

  /** How far past an extreme the result may lie. */
  private static Term margin(Symbolic extreme, boolean halfway) {
    if (extreme.type().is(Type.Kind.DECIMAL)) {
      return Term.of(0);
    }
    Term size = extreme.value().abs();
    Term exact =
        extreme.type().isExact()
            ? size.le(Term.integer(BigDecimal.TEN.pow(EXACT_DIGITS)))
            : size.ge(TINY);
    return Term.of(halfway).and(exact).ite(Term.of(0), size.times(RELATIVE_ERROR).plus(TINY));
  }

  @Nullable
  private static BigDecimal fraction(AggregateCall call) {
    if (call.arguments().size() == 1) {
      return HALF;
    }
    Expr fraction = call.argument(1);
    return fraction instanceof Literal ? ((Literal) fraction).number() : null;
  }
}
