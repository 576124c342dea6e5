package dev.surety.core.facts;

import dev.surety.core.function.Catalogue;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Subquery;
import dev.surety.core.value.ValueSet;
import java.util.List;

/** What a subquery gives, and what it tells of the rows for which it is TRUE. */
final class Subqueries {
  private Subqueries() {}

  static ValueSet values(Subquery subquery, List<ValueSet> operands, RelationFacts rows) {
    boolean mayBeEmpty = rows.minRows() == 0;
    if (subquery.kind() == Subquery.Kind.EXISTS) {
      return ValueSet.booleans(mayBeEmpty, rows.maxRows() > 0);
    }
    List<ValueSet> columns = Lists.map(rows.columns, rows::values);
    if (subquery.kind() == Subquery.Kind.SCALAR) {
      return columns.get(0).withNull(mayBeEmpty || columns.get(0).mayBeNull());
    }
    if (rows.maxRows() == 0) {
      return Sets.FALSE;
    }
    ValueSet comparison =
        operands.size() == 1
            ? Catalogue.transfer(match(subquery, rows), List.of(operands.get(0), columns.get(0)))
            : Sets.BOOLEAN.withNull(
                Lists.concat(operands, columns).stream()
                    .anyMatch(set -> set.mayBeNull() || set.type().isNested()));
    return mayBeEmpty ? comparison.union(Sets.FALSE) : comparison;
  }

  /** Whether a condition is TRUE just where some row of a subquery meets a plain condition. */
  static boolean isSemiJoin(Expr condition) {
    if (!(condition instanceof Subquery)) {
      return false;
    }
    Subquery subquery = (Subquery) condition;
    return subquery.kind() != Subquery.Kind.SCALAR
        && (subquery.operands().size() <= 1 || subquery.comparison().equals("="));
  }

  /** The rows for which a subquery that {@link #isSemiJoin} is TRUE. */
  static RelationFacts semiJoin(RelationFacts left, Subquery subquery) {
    RelationFacts rows = left.nested(subquery.plan());
    RelationFacts right = rows.as(Lists.map(rows.columns, Column::fresh), left.row.analysis);
    return new Joins(left, right, match(subquery, right), left.isReadBy(subquery.plan())).semi();
  }

  private static Expr match(Subquery subquery, RelationFacts rows) {
    return Exprs.and(
        Lists.zip(
            subquery.operands(),
            rows.columns,
            (operand, column) -> Exprs.compare(subquery.comparison(), operand, column)));
  }
}
