package dev.surety.core.witness;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Symbolic;
import java.util.List;

/**
 * A relation each of whose rows is described by one row of its input. By default it is that row.
 */
class Derived extends Relation {
  final Relation input;

  Derived(Place place, Relation input) {
    super(place);
    this.input = input;
  }

  final Row source(Row row) {
    return input.row(row.handle());
  }

  @Override
  final int width() {
    return input.width();
  }

  @Override
  Term exists(Row row) {
    return source(row).exists();
  }

  @Override
  List<Term> identity(Row row) {
    return source(row).identity();
  }

  /** The input's column of that identity, or else of that position. */
  @Override
  Symbolic value(Row row, Column column) {
    return input.indexOf(column) >= 0
        ? source(row).value(column)
        : source(row).value(indexOf(column));
  }

  @Override
  List<Row> construct() {
    return Lists.map(input.candidates(), each -> row(each.handle()));
  }

  @Override
  List<Origin> origins(Row row, Table table) {
    return input.origins(source(row), table);
  }
}
