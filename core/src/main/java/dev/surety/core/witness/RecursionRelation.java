package dev.surety.core.witness;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Recursion;
import dev.surety.core.plan.WorkingScan;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import java.util.List;
import javax.annotation.Nullable;

/**
 * A recursive CTE. Each row belongs to a round: in round 0 the anchor made it, and in a later one
 * the step did, from rows of the round before.
 */
final class RecursionRelation extends UnknownRelation {
  private final Recursion node;

  RecursionRelation(Place place, Recursion node) {
    super(place);
    this.node = node;
  }

  /** The recursion whose rows a relation picks or maps one by one, or null. */
  @Nullable
  static RecursionRelation under(Relation relation) {
    if (relation instanceof Derived) {
      return under(((Derived) relation).input);
    }
    return relation instanceof RecursionRelation ? (RecursionRelation) relation : null;
  }

  /** The round of the row with this handle. */
  Term round(Row row) {
    return apply("round", TermSort.INT, row.handle());
  }

  @Override
  void found(Row row) {
    super.found(row);
    formula.axiom(round(row).ge(0));
    encoding.agenda.later(
        1,
        () -> {
          // The step's relation depends on this row, since it belongs to the round that made it.
          Relation step = place.input(node.step(), encoding.scope(row, place.outer));
          stateMaker(row, round(row).eq(0), place.input(node.anchor()));
          stateMaker(row, round(row).gt(0), step);
        });
  }

  private void stateMaker(Row row, Term applies, Relation part) {
    Object function = List.of(symbol, part.place.node);
    Row maker = part.skolem(function, Lists.concat(context(), row.handle()));
    Term same =
        Term.all(
            Lists.map(columns(), column -> row.value(column).sameAs(maker.value(indexOf(column)))));
    formula.axiom(Term.all(live(), row.exists(), applies).implies(maker.exists().and(same)));
    Keys.state(
        row,
        function,
        live().and(applies),
        Lists.concat(context(), List.of(round(row)), maker.identity()));
  }

  /** The rows last added: those of the round before that of the row being explained. */
  static Relation working(Place place, WorkingScan scan) {
    for (Scope scope = place.outer; scope != null; scope = scope.outer()) {
      Row made = scope.row();
      if (made.relation() instanceof RecursionRelation
          && ((RecursionRelation) made.relation()).node.working() == scan.working()) {
        RecursionRelation all = (RecursionRelation) made.relation();
        return new Subset(place, all, (self, row) -> all.round(row).eq(all.round(made).minus(1)));
      }
    }
    return new UnknownRelation(place);
  }
}
