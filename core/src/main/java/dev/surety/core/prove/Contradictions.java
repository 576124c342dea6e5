package dev.surety.core.prove;

import dev.surety.core.contract.Clause;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.core.smt.Solver;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds preconditions that no row can meet, which would otherwise prove anything. */
final class Contradictions {
  private final Solver solver;
  private final Map<List<Object>, Optional<String>> known = new HashMap<>();

  Contradictions(Solver solver) {
    this.solver = solver;
  }

  /** Why no row of a source can meet all that is assumed of it, if none can. */
  Optional<String> ofSource(Table table, Prover prover) {
    List<Clause> clauses = prover.knowledge().assumed(table);
    return known.computeIfAbsent(
        List.of(table, Lists.map(clauses, Clause::statement)),
        key ->
            prover.isUnsatisfiable(table)
                ? Optional.of(describe(table, clauses))
                : Optional.empty());
  }

  /** Why no row of any table can meet these clauses, if none can. */
  Optional<String> among(Table table, List<Clause> clauses) {
    return isUnsatisfiable(table, clauses)
        ? Optional.of(describe(table, clauses))
        : Optional.empty();
  }

  private boolean isUnsatisfiable(Table table, List<Clause> clauses) {
    return new Prover(
            new Premises(Map.of(), Map.of(), Preconditions.of(Map.of(table, clauses))), solver)
        .isUnsatisfiable(table);
  }

  /**
   * Names as few clauses as still clash. If they clash only with another table's, it names them
   * all.
   */
  private String describe(Table table, List<Clause> clauses) {
    List<Clause> culprits = new ArrayList<>(clauses);
    for (Clause clause : clauses) {
      if (isUnsatisfiable(table, Lists.filter(culprits, other -> other != clause))) {
        culprits.remove(clause);
      }
    }
    return "no row of "
        + table
        + " can meet its preconditions: "
        + String.join("; ", Lists.map(culprits, Clause::text));
  }
}
