package dev.surety.core.witness;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Symbolic;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Every left row with every right row, and which of those pairs a join's condition matches. */
final class Pairs extends Relation {
  /** Beyond this many pairs, each left row is paired only with a row that matches it. */
  private static final int MAX_BUILT_PAIRS = 16;

  final Relation left;
  private final Rel rightNode;
  private final Expr condition;
  private final List<Column> columns;
  private final int rightWidth;
  private final Map<Row, Search> partnersOfLeft = new HashMap<>();
  private final Map<Row, Search> partnersOfRight = new HashMap<>();

  Pairs(Place place, Rel leftNode, Rel rightNode, Expr condition) {
    super(place);
    this.left = place.input(leftNode);
    this.rightNode = rightNode;
    this.condition = condition;
    this.columns = Lists.concat(leftNode.columns(), rightNode.columns());
    this.rightWidth = place.input(rightNode).width();
  }

  /** The right side, which may depend on the left row. */
  Relation rightOf(Row leftRow) {
    return place.input(rightNode, encoding.scope(leftRow, place.outer));
  }

  /** The right side of a join that is not lateral. */
  Relation right() {
    return place.input(rightNode);
  }

  Row leftRow(Row pair) {
    return left.row(pair.handle().subList(0, left.width()));
  }

  Row rightRow(Row pair) {
    return rightOf(leftRow(pair)).row(pair.handle().subList(left.width(), width()));
  }

  Row pair(Row leftRow, Row rightRow) {
    return row(Lists.concat(leftRow.handle(), rightRow.handle()));
  }

  Term matches(Row pair) {
    return passes(pair, condition);
  }

  Search partnerOfLeft(Row leftRow) {
    Search partner = partnersOfLeft.get(leftRow);
    if (partner == null) {
      partner =
          new Search(
              rightOf(leftRow),
              List.of(symbol, "right"),
              argumentsFor(leftRow),
              other -> matches(pair(leftRow, other)));
      partnersOfLeft.put(leftRow, partner);
    }
    return partner;
  }

  Search partnerOfRight(Row rightRow) {
    Search partner = partnersOfRight.get(rightRow);
    if (partner == null) {
      partner =
          new Search(
              left,
              List.of(symbol, "left"),
              argumentsFor(rightRow),
              other -> matches(pair(other, rightRow)));
      partnersOfRight.put(rightRow, partner);
    }
    return partner;
  }

  /**
   * A description that denotes no row may share its identity with one that does, but not its
   * partner.
   */
  List<Term> argumentsFor(Row row) {
    return Lists.concat(context(), row.identity(), List.of(row.exists()));
  }

  @Override
  List<Column> columns() {
    return columns;
  }

  @Override
  int width() {
    return left.width() + rightWidth;
  }

  @Override
  Term exists(Row pair) {
    return leftRow(pair).exists().and(rightRow(pair).exists());
  }

  @Override
  List<Term> identity(Row pair) {
    return Lists.concat(leftRow(pair).identity(), rightRow(pair).identity());
  }

  @Override
  Symbolic value(Row pair, Column column) {
    return (left.indexOf(column) >= 0 ? leftRow(pair) : rightRow(pair)).value(column);
  }

  @Override
  boolean hasFacts() {
    return false;
  }

  @Override
  List<Row> construct() {
    List<Row> leftRows = left.candidates();
    List<Row> all =
        Lists.flatMap(
            leftRows,
            leftRow ->
                Lists.map(rightOf(leftRow).candidates(), rightRow -> pair(leftRow, rightRow)));
    return all.size() <= MAX_BUILT_PAIRS
        ? all
        : Lists.map(leftRows, leftRow -> pair(leftRow, partnerOfLeft(leftRow).row));
  }

  @Override
  List<Origin> origins(Row pair, Table table) {
    Row rightRow = rightRow(pair);
    return Lists.concat(
        left.origins(leftRow(pair), table), rightRow.relation().origins(rightRow, table));
  }
}
