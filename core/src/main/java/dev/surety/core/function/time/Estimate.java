package dev.surety.core.function.time;

import dev.surety.core.smt.Term;
import dev.surety.core.value.Range;
import java.util.Objects;
import javax.annotation.Nullable;

/** The least and the greatest value that a result may have. */
final class Estimate {
  private final Term low;
  private final Term high;

  Estimate(Term low, Term high) {
    this.low = low;
    this.high = high;
  }

  static Estimate exactly(Term value) {
    return new Estimate(value, value);
  }

  static Estimate of(Range range) {
    return new Estimate(Term.integer(range.low()), Term.integer(range.high()));
  }

  Estimate plus(Term offset) {
    return new Estimate(low.plus(offset), high.plus(offset));
  }

  Estimate widen(long slack) {
    return slack == 0 ? this : new Estimate(low.minus(slack), high.plus(slack));
  }

  /** This estimate, but the other where the condition holds. */
  Estimate unless(Term condition, Estimate other) {
    return new Estimate(condition.ite(other.low, low), condition.ite(other.high, high));
  }

  /** The one value that it allows, or null. */
  @Nullable
  Term value() {
    return low.equals(high) ? low : null;
  }

  Term holds(Term value) {
    return low.equals(high) ? value.eq(low) : value.between(low, high);
  }

  /** The range of an estimate that was made of constants. */
  Range range() {
    return new Range(
        Objects.requireNonNull(low.constant()), Objects.requireNonNull(high.constant()));
  }
}
