package dev.surety.core.witness;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.SetOperation;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import java.util.List;

/** INTERSECT and EXCEPT: some of the left rows. */
final class SetOperationRelation extends Derived {
  private final SetOperation node;
  private final Relation right;

  SetOperationRelation(Place place, SetOperation node) {
    super(place, place.input(node.left()));
    this.node = node;
    this.right = place.input(node.right());
  }

  private static List<Term> values(Row row) {
    return Lists.flatMap(row.relation().columns(), column -> row.value(column).key());
  }

  @Override
  Term exists(Row row) {
    Row left = source(row);
    List<Term> values = values(left);
    Term inRight =
        new Search(
                right,
                List.of(symbol, "twin"),
                Lists.concat(context(), values),
                other -> Row.equal(values, values(other)))
            .found;
    // With ALL, how many copies remain depends on counts, which are left unknown.
    Term survives =
        node.all()
            ? apply("kept", TermSort.BOOL, left.identity())
            : Term.of(node.kind() == SetOperation.Kind.INTERSECT);
    return left.exists()
        .and(
            node.kind() == SetOperation.Kind.INTERSECT
                ? inRight.and(survives)
                : inRight.implies(survives));
  }

  @Override
  List<Term> identity(Row row) {
    return node.all() ? source(row).identity() : values(source(row));
  }
}
