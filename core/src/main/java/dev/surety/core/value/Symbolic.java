package dev.surety.core.value;

import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import java.util.List;

/**
 * A value as SMT terms; {@link TypeTerms} says how each type is represented. While it is NULL, its
 * {@link #value()} is arbitrary.
 */
public final class Symbolic {
  private final Term isNull;
  private final Term value;
  private final ValueSet likely;

  public Symbolic(Term isNull, Term value, ValueSet likely) {
    this.isNull = isNull;
    this.value = value;
    this.likely = likely;
  }

  public Term isNull() {
    return isNull;
  }

  public Term value() {
    return value;
  }

  /**
   * The set in which the value lies if its row exists and nothing raised. It is a hint, for
   * choosing which axioms to state: none may take it for granted.
   */
  public ValueSet likely() {
    return likely;
  }

  public Type type() {
    return likely.type();
  }

  public Term isPresent() {
    return isNull.not();
  }

  public Term isTrue() {
    return isNull.not().and(value);
  }

  public Term isFalse() {
    return isNull.not().and(value.not());
  }

  /** IS NOT DISTINCT FROM. */
  public Term sameAs(Symbolic other) {
    return isNull.eq(other.isNull).and(isNull.or(value.eq(other.value)));
  }

  /** This value if the condition holds, else the other. */
  public Symbolic when(Term condition, Symbolic otherwise) {
    // The value of a NULL is arbitrary, so the other branch's will do.
    Term either =
        otherwise.isNull == Term.TRUE
            ? value
            : condition.ite(isNull == Term.TRUE ? otherwise.value : value, otherwise.value);
    return new Symbolic(
        condition.ite(isNull, otherwise.isNull), either, likely.union(otherwise.likely));
  }

  /** This value if the condition holds, else NULL. */
  public Symbolic onlyIf(Term condition) {
    return new Symbolic(isNull.or(condition.not()), value, likely.withNull(true));
  }

  public Symbolic withLikely(ValueSet other) {
    return new Symbolic(isNull, value, other);
  }

  /** Terms that are equal just when the values are not distinct, to be arguments of a function. */
  public List<Term> key() {
    return List.of(
        isNull, isNull.ite(value.sort() == TermSort.BOOL ? Term.FALSE : Term.of(0), value));
  }
}
