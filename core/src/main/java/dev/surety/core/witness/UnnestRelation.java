package dev.surety.core.witness;

import dev.surety.core.function.nested.Elements;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Unnest;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.util.List;

/** An input row and the index of an element of its lists. */
final class UnnestRelation extends Relation {
  private final Unnest node;
  private final Relation input;

  UnnestRelation(Place place, Unnest node) {
    super(place);
    this.node = node;
    this.input = place.input(node.input());
  }

  private Row source(Row row) {
    return input.row(row.handle().subList(1, width()));
  }

  @Override
  int width() {
    return 1 + input.width();
  }

  @Override
  Term exists(Row row) {
    return source(row)
        .exists()
        .and(Term.any(Lists.map(node.lists(), list -> isWithin(row, list.value()))));
  }

  /** The place of the row's elements in their lists, from 1. */
  private static Term index(Row row) {
    return row.handle().get(0);
  }

  private Term isWithin(Row row, Expr list) {
    Symbolic value = evaluated(source(row), list);
    return value.isPresent().and(index(row).between(Term.of(1), Elements.length(formula, value)));
  }

  @Override
  List<Term> identity(Row row) {
    return Lists.concat(source(row).identity(), row.handle().subList(0, 1));
  }

  @Override
  Symbolic value(Row row, Column column) {
    if (input.indexOf(column) >= 0) {
      return source(row).value(column);
    }
    Expr list = node.lists().get(indexOf(column) - input.columns().size()).value();
    Term within = node.lists().size() == 1 ? Term.TRUE : isWithin(row, list);
    Expr start = Elements.countsFrom(list);
    if (start != null) {
      Term value = on(source(row)).value(start).value().plus(index(row)).minus(1);
      return new Symbolic(within.not(), value, ValueSet.any(column.type()));
    }
    Expr condition = Elements.condition(list, column);
    encoding.agenda.soon(
        () ->
            formula.axiom(
                Term.all(live(), row.exists(), within).implies(on(row).value(condition).isTrue())));
    return unknown(column, row.identity()).onlyIf(within);
  }

  @Override
  List<Origin> origins(Row row, Table table) {
    return input.origins(source(row), table);
  }
}
