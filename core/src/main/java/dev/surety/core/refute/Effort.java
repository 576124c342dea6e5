package dev.surety.core.refute;

/** How hard to look for a counterexample. */
public enum Effort {
  /** Complete the seeds, and try them and their near variants. With no seeds, do nothing. */
  SEEDS,
  /** Try the seeds, and then a few hundred worlds, which is enough for nearly every false claim. */
  QUICK,
  /** Try the seeds, and then thousands of worlds. */
  FULL
}
