package dev.surety.core.function;

/** On what, besides its operands, a function's value depends. */
public enum Determinism {
  /** On nothing: identical operands give an identical value. */
  PURE,
  /** On the run, like {@code now()}: it is one unknown function throughout a run. */
  PER_RUN,
  /** It may differ at each call, like {@code random()}, or nothing is known of it. */
  VOLATILE
}
