package dev.surety.core.witness;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Recursion;
import dev.surety.core.plan.WorkingScan;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import java.util.List;

/**
 * A recursive CTE. Each row is one of the anchor, or one that the step made of earlier rows; that
 * is stated as deep as the passes go.
 */
final class RecursionRelation extends UnknownRelation {
  private final Recursion node;

  RecursionRelation(Place place, Recursion node) {
    super(place);
    this.node = node;
  }

  @Override
  void found(Row row) {
    super.found(row);
    encoding.agenda.later(
        1,
        () -> {
          // The step's relation depends on this row, since it belongs to the round that made it.
          Relation step = place.input(node.step(), encoding.scope(row, place.outer));
          formula.axiom(
              live()
                  .and(row.exists())
                  .implies(isMadeBy(row, place.input(node.anchor())).or(isMadeBy(row, step))));
        });
  }

  private Term isMadeBy(Row row, Relation part) {
    Row maker =
        part.skolem(List.of(symbol, part.place.node), Lists.concat(context(), row.handle()));
    return maker
        .exists()
        .and(
            Term.all(
                Lists.map(
                    columns(), column -> row.value(column).sameAs(maker.value(indexOf(column))))));
  }

  /** The rows last added: some of the rows of the whole recursion. */
  static Relation working(Place place, WorkingScan scan) {
    for (Scope scope = place.outer; scope != null; scope = scope.outer()) {
      Relation around = scope.row().relation();
      if (around instanceof RecursionRelation
          && ((RecursionRelation) around).node.working() == scan.working()) {
        return new Subset(
            place, around, (self, row) -> self.apply("recent", TermSort.BOOL, row.identity()));
      }
    }
    return new UnknownRelation(place);
  }
}
