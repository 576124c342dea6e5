package dev.surety.core.witness;

import dev.surety.core.function.nested.Elements;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Unnest;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Symbolic;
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
    Row source = source(row);
    Term anyList =
        Term.any(Lists.map(node.lists(), list -> evaluated(source, list.value()).isPresent()));
    return Term.all(source.exists(), anyList, apply("element", TermSort.BOOL, identity(row)));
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
    if (node.lists().size() == 1) {
      Expr condition = Elements.condition(node.lists().get(0).value(), column);
      encoding.agenda.soon(
          () -> formula.axiom(live().and(row.exists()).implies(on(row).value(condition).isTrue())));
    }
    return unknown(column, row.identity());
  }

  @Override
  List<Origin> origins(Row row, Table table) {
    return input.origins(source(row), table);
  }
}
