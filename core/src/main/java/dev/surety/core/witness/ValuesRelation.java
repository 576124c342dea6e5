package dev.surety.core.witness;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Values;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TypeTerms;
import dev.surety.core.value.ValueSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Rows written out, each described by its index. */
final class ValuesRelation extends Relation {
  private final Values node;

  ValuesRelation(Place place, Values node) {
    super(place);
    this.node = node;
  }

  @Override
  int width() {
    return 1;
  }

  @Override
  Term exists(Row row) {
    return row.handle().get(0).between(0, node.rows().size() - 1);
  }

  @Override
  List<Term> identity(Row row) {
    return row.handle();
  }

  @Override
  Symbolic value(Row row, Column column) {
    Symbolic value = TypeTerms.constant(formula, Literal.nullOf(column.type()));
    for (int i = 0; i < node.rows().size(); i++) {
      Row listed = listed(i);
      value =
          evaluated(listed, node.rows().get(i).get(indexOf(column)))
              .when(row.handle().get(0).eq(i), value);
    }
    return value.withLikely(ValueSet.any(column.type()));
  }

  @Override
  List<Row> construct() {
    return IntStream.range(0, node.rows().size())
        .mapToObj(this::listed)
        .collect(Collectors.toList());
  }

  private Row listed(int index) {
    return row(List.of(Term.of(index)));
  }
}
