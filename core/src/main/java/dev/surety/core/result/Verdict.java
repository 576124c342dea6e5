package dev.surety.core.result;

/** The answer to one question about a model. */
public enum Verdict {
  /** It holds on every input that meets the preconditions. */
  PROVED,
  /** Input rows that break it were replayed on the engine. */
  REFUTED,
  /** Neither. */
  UNKNOWN
}
