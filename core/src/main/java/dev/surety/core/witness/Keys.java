package dev.surety.core.witness;

import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import java.util.ArrayList;
import java.util.List;

/**
 * Uniqueness as a function from keys to rows, which takes one axiom a row rather than one a pair.
 */
final class Keys {
  private Keys() {}

  /** States that among the rows for which {@code applies} holds, the key determines the row. */
  static void state(Row row, Object function, Term applies, List<Term> key) {
    Formula formula = row.relation().formula;
    List<Term> identity = row.identity();
    List<Term> owner = new ArrayList<>();
    for (Term part : identity) {
      owner.add(formula.apply(List.of(function, "owner", owner.size()), "owner", part.sort(), key));
    }
    formula.axiom(row.exists().and(applies).implies(Row.equal(identity, owner)));
  }
}
