package dev.surety.core.witness;

import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Range;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TypeTerms;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.Consumer;
import javax.annotation.Nullable;

/**
 * Averages and sums of doubles, which rounding keeps near, but not always between, the extremes.
 */
final class Means {
  private static final BigDecimal EPSILON = new BigDecimal(Math.ulp(1.0));
  private static final BigDecimal EXACT_IN_A_DOUBLE = new BigDecimal(BigInteger.TWO.pow(53));

  /** Up to this many rows, the error of a sum stays proportional to their number. */
  private static final long FEW_ROWS = 1L << 40;

  private final Group group;
  private final Term found;
  private final Term least;
  private final Term greatest;
  private final Term result;
  private final ValueSet values;

  private Means(Aggregates aggregates, AggregateCall call, Term result) {
    Group.Chosen lowest = aggregates.extreme(call, 0, false);
    Symbolic low = aggregates.argument(call, lowest.row);
    BigDecimal unit = BigDecimal.ONE.movePointRight(low.type().scale());
    this.group = aggregates.group;
    this.found = lowest.found;
    this.values = low.likely();
    this.least = low.value().over(unit);
    this.greatest =
        aggregates.argument(call, aggregates.extreme(call, 0, true).row).value().over(unit);
    this.result = result;
    group.state(found.eq(aggregates.hasValues(call)));
    stateSigns(low.type().isExact());
  }

  @Nullable
  static Symbolic average(Aggregates aggregates, AggregateCall call) {
    return call.output().type().is(Type.Kind.DOUBLE)
        ? of(aggregates, call, Means::stateNearExtremes)
        : null;
  }

  static Symbolic sumOfDoubles(Aggregates aggregates, AggregateCall call) {
    return of(aggregates, call, Means::stateGrowth);
  }

  private static Symbolic of(Aggregates aggregates, AggregateCall call, Consumer<Means> lemmas) {
    Symbolic unknown = aggregates.group.unknown(call.output());
    aggregates.group.owner.encoding.agenda.later(
        1, () -> lemmas.accept(new Means(aggregates, call, unknown.value())));
    return new Symbolic(aggregates.hasValues(call).not(), unknown.value(), unknown.likely());
  }

  /** Rounding is monotonic, so adding what is not negative never makes a sum smaller. */
  private void stateGrowth() {
    state(least.ge(0).implies(result.ge(greatest)));
    state(greatest.le(0).implies(result.le(least)));
    state(group.size.eq(1).implies(result.eq(least)));
  }

  /** An aggregate that does not raise makes no NaN or infinity of its own. */
  private void stateSigns(boolean exact) {
    Term finite = least.gt(TypeTerms.NEGATIVE_INFINITY).and(greatest.lt(TypeTerms.INFINITY));
    state(
        Term.all(
            least.ge(0).implies(result.ge(0)),
            greatest.le(0).implies(result.le(0)),
            greatest.eq(TypeTerms.NAN).eq(result.eq(TypeTerms.NAN)),
            finite.eq(result.abs().lt(TypeTerms.INFINITY))));
    if (exact) {
      state(
          least
              .ge(0)
              .and(greatest.gt(0))
              .implies(result.gt(0))
              .and(greatest.le(0).and(least.lt(0)).implies(result.lt(0))));
    }
  }

  private void stateNearExtremes() {
    Range range = values.range();
    long rows = group.owner.encoding.facts.of(group.input.place.node).maxRows();
    if (range == null || (values.type().isFloating() && rows > FEW_ROWS)) {
      return;
    }
    BigDecimal magnitude = range.magnitude();
    BigDecimal slack =
        EPSILON
            .multiply(magnitude)
            .multiply(BigDecimal.valueOf(values.type().isFloating() ? rows + 4 : 8))
            .add(new BigDecimal("1e-300"));
    if (values.type().is(Type.Kind.INTEGER)
        && magnitude.multiply(BigDecimal.valueOf(rows)).compareTo(EXACT_IN_A_DOUBLE) <= 0) {
      slack = BigDecimal.ZERO;
    }
    Term margin = Term.real(slack.round(new MathContext(3, RoundingMode.UP)));
    Term bounded = least.ge(Term.real(magnitude.negate())).and(greatest.le(Term.real(magnitude)));
    state(bounded.implies(result.between(least.minus(margin), greatest.plus(margin))));
  }

  private void state(Term truth) {
    group.state(found.implies(truth));
  }
}
