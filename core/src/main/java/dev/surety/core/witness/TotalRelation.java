package dev.surety.core.witness;

import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.Column;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Symbolic;
import java.util.List;
import javax.annotation.Nullable;

/** An aggregation with no keys: one row, whose group may be empty. */
final class TotalRelation extends Relation {
  private final Aggregate node;
  @Nullable private Aggregates aggregates;

  TotalRelation(Place place, Aggregate node) {
    super(place);
    this.node = node;
  }

  @Override
  int width() {
    return 0;
  }

  @Override
  Term exists(Row row) {
    return Term.TRUE;
  }

  @Override
  List<Term> identity(Row row) {
    return List.of();
  }

  @Override
  Symbolic value(Row row, Column column) {
    if (aggregates == null) {
      aggregates =
          new Aggregates(
              new Group(
                  this,
                  place.grouped(node.input()),
                  symbol,
                  context(),
                  Term.TRUE,
                  other -> Term.TRUE,
                  null,
                  witness -> {}));
    }
    return aggregates.value(node.aggregates().get(indexOf(column)));
  }

  @Override
  List<Row> construct() {
    return List.of(row(List.of()));
  }
}
