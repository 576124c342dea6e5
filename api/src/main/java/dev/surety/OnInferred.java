package dev.surety;

/** What to do about a fault that a precondition, inferred by Surety, would rule out. */
public enum OnInferred {
  /** Count the step as not proved. This is the default. */
  ERROR,
  /** Assume the precondition with a warning, and have every run check it. */
  WARN,
  /** As {@link #WARN}, without the warning. */
  IGNORE
}
