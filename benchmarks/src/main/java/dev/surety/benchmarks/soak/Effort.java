package dev.surety.benchmarks.soak;

import dev.surety.core.prove.Tools;
import dev.surety.core.smt.Solver;
import dev.surety.core.witness.Obligation;
import java.util.List;

/** How hard the prover tries. A false claim costs the solver far more than all the other checks. */
enum Effort {
  /** No solver. */
  FACTS,
  /** The solver's first stages, which find most of its proofs. */
  DIRECT,
  /** All its stages. */
  FULL;

  /** The efforts that a long run takes in turn. */
  static final List<Effort> MIXED =
      List.of(DIRECT, FACTS, FULL, FACTS, DIRECT, FACTS, DIRECT, FACTS);

  Tools limit(Tools tools) {
    return new Tools(
            this == FACTS ? Solver.none() : tools.solver(), tools.clauses(), tools.replay())
        .forProofsAlone(this == FULL ? Obligation.Stage.NONLINEAR : Obligation.Stage.DIRECT);
  }
}
