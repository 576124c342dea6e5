package dev.surety.internal.run;

/** How far a run goes by the verdicts. Preconditions are checked on the data in every mode. */
public enum Mode {
  /** Refuses what is neither proved nor let through by its policy. */
  VERIFIED,
  /** Runs even what is not proved. */
  UNVERIFIED,
  /** As {@link #VERIFIED}, and tests on the rows every link and postcondition, proved or not. */
  AUDITED
}
