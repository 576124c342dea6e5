package dev.surety.core.prove;

import dev.surety.core.contract.ClauseReader;
import dev.surety.core.refute.Replay;
import dev.surety.core.smt.Solver;
import javax.annotation.Nullable;

/** What a {@link Verifier} works with. The caller owns and closes them. */
public final class Tools {
  private final Solver solver;
  private final ClauseReader clauses;
  private final Replay replay;
  @Nullable private final Certificates certificates;
  private final boolean explains;

  public Tools(
      Solver solver, ClauseReader clauses, Replay replay, @Nullable Certificates certificates) {
    this(solver, clauses, replay, certificates, true);
  }

  private Tools(
      Solver solver,
      ClauseReader clauses,
      Replay replay,
      @Nullable Certificates certificates,
      boolean explains) {
    this.explains = explains;
    this.solver = solver;
    this.clauses = clauses;
    this.replay = replay;
    this.certificates = certificates;
  }

  public Solver solver() {
    return solver;
  }

  public ClauseReader clauses() {
    return clauses;
  }

  public Replay replay() {
    return replay;
  }

  /** Null if none are wanted. */
  @Nullable
  public Certificates certificates() {
    return certificates;
  }

  /** Tools that keep no certificates. */
  public Tools(Solver solver, ClauseReader clauses, Replay replay) {
    this(solver, clauses, replay, null);
  }

  /**
   * These tools, for proofs alone. What is not proved is unknown, and no time goes into
   * counterexamples, hints, needs or warnings.
   */
  public Tools forProofsAlone() {
    return new Tools(solver, clauses, replay, certificates, false);
  }

  boolean explains() {
    return explains;
  }
}
