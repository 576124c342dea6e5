package dev.surety.core.function.aggregate;

/** How far a function's result depends on the order in which it takes in its rows. */
public enum OrderSensitivity {
  /** Not at all. Rows that tie in a window's order are peers, and get one result. */
  NONE,
  /** Only by the rounding of doubles. */
  ROUNDING,
  /** It picks one of several equal values, which need not be identical, like -0.0 and 0.0. */
  SIGN_OF_ZERO,
  /** It depends on the order, unless {@link AggregateRule#order()} or the window's settles it. */
  TIES,
  /** No order is known to settle it. */
  ALWAYS
}
