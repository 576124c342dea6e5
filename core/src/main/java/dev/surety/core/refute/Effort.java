package dev.surety.core.refute;

/** How hard to look for a counterexample. */
public enum Effort {
  /** Complete the seeds, and try them and their near variants. With no seeds, do nothing. */
  SEEDS,
  /** Try the seeds, and then search. */
  FULL
}
