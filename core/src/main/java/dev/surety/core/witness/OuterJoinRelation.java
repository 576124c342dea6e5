package dev.surety.core.witness;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Symbolic;
import java.util.ArrayList;
import java.util.List;

/** A left or full join. A row is a pair and a tag that says which sides are there. */
final class OuterJoinRelation extends Relation {
  private static final int BOTH = 0;
  private static final int LEFT_ONLY = 1;
  private static final int RIGHT_ONLY = 2;

  private final Pairs pairs;
  private final boolean full;

  OuterJoinRelation(Place place, Pairs pairs, boolean full) {
    super(place);
    this.pairs = pairs;
    this.full = full;
  }

  @Override
  int width() {
    return 1 + pairs.width();
  }

  private Row pair(Row row) {
    return pairs.row(row.handle().subList(1, width()));
  }

  private Term hasLeft(Row row) {
    return full ? row.handle().get(0).eq(RIGHT_ONLY).not() : Term.TRUE;
  }

  private Term hasRight(Row row) {
    return row.handle().get(0).eq(LEFT_ONLY).not();
  }

  @Override
  Term exists(Row row) {
    Row pair = pair(row);
    Row left = pairs.leftRow(pair);
    Term withLeft =
        hasRight(row)
            .ite(pairs.matches(pair), left.exists().and(pairs.partnerOfLeft(left).found.not()));
    if (!full) {
      return withLeft;
    }
    Row right = pairs.rightRow(pair);
    return hasLeft(row).ite(withLeft, right.exists().and(pairs.partnerOfRight(right).found.not()));
  }

  @Override
  List<Term> identity(Row row) {
    Row pair = pair(row);
    return Lists.concat(
        List.of(hasLeft(row), hasRight(row)),
        Row.masked(hasLeft(row), pairs.leftRow(pair).identity()),
        Row.masked(hasRight(row), pairs.rightRow(pair).identity()));
  }

  @Override
  Symbolic value(Row row, Column column) {
    Term present = pairs.left.indexOf(column) >= 0 ? hasLeft(row) : hasRight(row);
    Symbolic value = pair(row).value(column);
    return present == Term.TRUE ? value : value.onlyIf(present);
  }

  /** Each row of a kept side is in the result, with its partner or without. */
  @Override
  List<Row> construct() {
    List<Row> rows = new ArrayList<>();
    for (Row left : pairs.left.candidates()) {
      Search partner = pairs.partnerOfLeft(left);
      rows.add(
          tagged(
              partner.found.ite(Term.of(BOTH), Term.of(LEFT_ONLY)), pairs.pair(left, partner.row)));
    }
    for (Row right : full ? pairs.right().candidates() : List.<Row>of()) {
      Search partner = pairs.partnerOfRight(right);
      rows.add(
          tagged(
              partner.found.ite(Term.of(BOTH), Term.of(RIGHT_ONLY)),
              pairs.pair(partner.row, right)));
    }
    return rows;
  }

  private Row tagged(Term tag, Row pair) {
    return row(Lists.concat(List.of(tag), pair.handle()));
  }

  @Override
  List<Origin> origins(Row row, Table table) {
    Row right = pairs.rightRow(pair(row));
    return Lists.concat(
        Lists.map(
            pairs.left.origins(pairs.leftRow(pair(row)), table),
            origin -> origin.onlyIf(hasLeft(row))),
        Lists.map(right.relation().origins(right, table), origin -> origin.onlyIf(hasRight(row))));
  }
}
