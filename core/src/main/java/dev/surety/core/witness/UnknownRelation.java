package dev.surety.core.witness;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Symbolic;
import java.util.List;

/** Rows of which only the first tier's facts are known. */
class UnknownRelation extends Relation {
  UnknownRelation(Place place) {
    super(place);
  }

  @Override
  final int width() {
    return 1;
  }

  @Override
  final Term exists(Row row) {
    return apply("exists", TermSort.BOOL, row.handle());
  }

  @Override
  final List<Term> identity(Row row) {
    return row.handle();
  }

  @Override
  Symbolic value(Row row, Column column) {
    return unknown(column, row.handle());
  }

  List<List<Column>> keys() {
    return encoding.facts.of(place.node).keys();
  }

  @Override
  void found(Row row) {
    super.found(row);
    for (List<Column> key : keys()) {
      encoding.agenda.soon(
          () ->
              Keys.state(
                  row,
                  List.of(symbol, key),
                  live(),
                  Lists.concat(context(), Lists.flatMap(key, column -> row.value(column).key()))));
    }
  }
}
