package dev.surety;

/** What to do about a clause, or safety, that is not proved. It never changes a verdict. */
public enum OnUnproved {
  /** Refuse to build the step. This is the default. */
  ERROR,
  /** Build it, and have every run test the clause on the rows before it hands out any. */
  CHECK,
  /** Build it with a warning. Nothing downstream relies on what is not proved. */
  WARN
}
