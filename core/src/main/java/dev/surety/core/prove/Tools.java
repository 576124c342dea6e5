package dev.surety.core.prove;

import dev.surety.core.contract.ClauseReader;
import dev.surety.core.refute.Replay;
import dev.surety.core.smt.Solver;
import dev.surety.core.witness.Obligation;
import java.util.Optional;
import javax.annotation.Nullable;

/** What a {@link Verifier} works with. The caller owns and closes them. */
public final class Tools {
  private final Solver solver;
  private final ClauseReader clauses;
  private final Replay replay;
  @Nullable private final Certificates certificates;
  @Nullable private final Obligation.Stage proofsAlone;

  public Tools(
      Solver solver, ClauseReader clauses, Replay replay, @Nullable Certificates certificates) {
    this(solver, clauses, replay, certificates, null);
  }

  private Tools(
      Solver solver,
      ClauseReader clauses,
      Replay replay,
      @Nullable Certificates certificates,
      @Nullable Obligation.Stage proofsAlone) {
    this.proofsAlone = proofsAlone;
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
   * These tools, for proofs alone, by the solver's stages up to {@code last}. What is not proved is
   * unknown, and no time goes into counterexamples, hints, needs or warnings.
   */
  public Tools forProofsAlone(Obligation.Stage last) {
    return new Tools(solver, clauses, replay, certificates, last);
  }

  /** Whether what is not proved is to be refuted and explained. */
  boolean explains() {
    return proofsAlone == null;
  }

  /** The verdict on a claim, if only proofs are wanted. */
  Optional<Decision> byProofAlone(Claim claim) {
    return Optional.ofNullable(proofsAlone).map(last -> Decision.withoutSearch(claim, last));
  }
}
