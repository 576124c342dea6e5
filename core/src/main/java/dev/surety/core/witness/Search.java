package dev.surety.core.witness;

import dev.surety.core.smt.Term;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Some row that meets a condition, if any does. */
final class Search {
  final Row row;

  /** True just when a row meets the condition; {@link #row} then does. */
  final Term found;

  /** The function and its arguments must determine the relation and the condition. */
  Search(Relation relation, Object function, List<Term> arguments, Function<Row, Term> condition) {
    Row chosen = relation.skolem(function, arguments);
    Term success = chosen.exists().and(condition.apply(chosen));
    relation.encoding.agenda.forAll(
        relation,
        other -> {
          if (other != chosen) {
            relation.formula.axiom(other.exists().and(condition.apply(other)).implies(success));
          }
        });
    row = chosen;
    found = success;
  }

  /**
   * The best such row: none that meets the condition {@code beats} it. The order must be strict.
   */
  static Search best(
      Relation relation,
      Object function,
      List<Term> arguments,
      Function<Row, Term> condition,
      BiFunction<Row, Row, Term> beats) {
    Search best = new Search(relation, function, arguments, condition);
    relation.encoding.agenda.forAll(
        relation,
        other ->
            relation.formula.axiom(
                other
                    .exists()
                    .and(condition.apply(other))
                    .implies(beats.apply(other, best.row).not())));
    return best;
  }
}
