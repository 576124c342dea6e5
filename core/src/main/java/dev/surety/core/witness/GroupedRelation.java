package dev.surety.core.witness;

import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Symbolic;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An aggregation with keys. A group is described by any one of its members. */
final class GroupedRelation extends Derived {
  private final Aggregate node;
  private final List<Expr> keys;
  private final Map<Row, Aggregates> groups = new HashMap<>();
  private final Set<Row> witnesses = new HashSet<>();

  GroupedRelation(Place place, Aggregate node) {
    super(place, place.grouped(node.input()));
    this.node = node;
    this.keys = Lists.map(node.keys(), Assignment::value);
  }

  @Override
  List<Term> identity(Row row) {
    return key(source(row), keys);
  }

  @Override
  Symbolic value(Row row, Column column) {
    int index = indexOf(column);
    if (index < keys.size()) {
      return evaluated(source(row), keys.get(index));
    }
    Aggregates aggregates =
        groups.computeIfAbsent(
            row,
            key ->
                new Aggregates(
                    new Group(
                        this,
                        input,
                        symbol,
                        Lists.concat(context(), row.identity()),
                        row.exists(),
                        other -> Row.equal(row.identity(), key(other, keys)),
                        new Group.Chosen(source(row), Term.TRUE),
                        witnesses::add)));
    return aggregates.value(node.aggregates().get(index - keys.size()));
  }

  /** A row that was described as a member of some group would only describe that group again. */
  @Override
  List<Row> construct() {
    return Lists.filter(super.construct(), row -> !witnesses.contains(source(row)));
  }
}
