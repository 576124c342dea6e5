package dev.surety.core.contract;

import dev.surety.core.plan.Table;

/** Reads clauses from text, so that the prover tests a hint as the user would paste it. */
@FunctionalInterface
public interface ClauseReader {
  /**
   * Reads a clause about {@code subject}.
   *
   * @throws dev.surety.core.plan.PlanException if the text is no such clause
   */
  Clause read(String text, Table subject);
}
