package dev.surety.core.witness;

import dev.surety.core.plan.AsOfJoin;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Symbolic;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Each left row with the matching right row that is nearest in time. */
final class AsOfRelation extends Derived {
  private final AsOfJoin node;
  private final Pairs pairs;
  private final Map<Row, Search> nearest = new HashMap<>();

  AsOfRelation(Place place, AsOfJoin node) {
    super(place, place.input(node.left()));
    this.node = node;
    this.pairs = new Pairs(place, node.left(), node.right(), node.match());
  }

  private Search nearest(Row row) {
    Row left = source(row);
    Search known = nearest.get(left);
    if (known == null) {
      known =
          Search.best(
              pairs.right(),
              List.of(symbol, "nearest"),
              pairs.argumentsFor(left),
              right -> pairs.matches(pairs.pair(left, right)),
              this::isNearer);
      nearest.put(left, known);
    }
    return known;
  }

  private Term isNearer(Row first, Row second) {
    Term one = on(first).value(node.rightTime()).value();
    Term other = on(second).value(node.rightTime()).value();
    return node.comparison().startsWith(">") ? one.gt(other) : one.lt(other);
  }

  @Override
  Term exists(Row row) {
    return node.outer() ? source(row).exists() : nearest(row).found;
  }

  /** A left row that does not exist has no match, so it must not pass for one that does. */
  @Override
  List<Term> identity(Row row) {
    return Lists.concat(source(row).identity(), List.of(source(row).exists()));
  }

  @Override
  Symbolic value(Row row, Column column) {
    return input.indexOf(column) >= 0
        ? source(row).value(column)
        : nearest(row).row.value(column).onlyIf(nearest(row).found);
  }
}
