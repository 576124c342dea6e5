package dev.surety.core.smt;

/**
 * How much of the solver's work a question is worth, in its own steps, so on every machine the
 * same.
 */
public enum Budget {
  /** For a hint or a warning, of which a model may have hundreds. */
  SMALL(50_000, 25_000, 0),
  /** For a verdict. */
  FULL(400_000, 200_000, 50_000);

  final int steps;
  final int maxLength;

  /** A query up to this long is worth a second try with the solver's other arithmetic. */
  final int retryLength;

  Budget(int steps, int maxLength, int retryLength) {
    this.steps = steps;
    this.maxLength = maxLength;
    this.retryLength = retryLength;
  }

  /** Whether a query is short enough to stand a chance. */
  public boolean admits(Query query) {
    return query.length() <= maxLength;
  }
}
