package dev.surety.core.witness;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Sort;
import dev.surety.core.smt.Term;
import java.util.List;

/** The rows whose positions lie within OFFSET and LIMIT. */
final class LimitRelation extends Derived {
  private final Sort node;
  private final Ordering ordering;

  LimitRelation(Place place, Sort node) {
    super(place, place.input(node.input()));
    this.node = node;
    this.ordering = new Ordering(this, input, List.of(), node.order());
  }

  @Override
  Term exists(Row row) {
    Term kept = ordering.position(source(row)).minus(node.offset());
    Long limit = node.limit();
    return Term.all(source(row).exists(), kept.ge(1), limit == null ? Term.TRUE : kept.le(limit));
  }

  @Override
  List<Row> construct() {
    return Lists.concat(
        super.construct(),
        Lists.map(ordering.leaders(node.offset() + 1), leader -> row(leader.handle())));
  }
}
