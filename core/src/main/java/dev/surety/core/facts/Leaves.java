package dev.surety.core.facts;

import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Interval;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Series;
import dev.surety.core.plan.Type;
import dev.surety.core.plan.Unnest;
import dev.surety.core.plan.Values;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Operators that make rows out of expressions. */
final class Leaves {
  private Leaves() {}

  static RelationFacts values(Values node, Analysis analysis) {
    List<Column> columns = node.columns();
    int count = node.rows().size();
    if (count == 1) {
      Draft one = new Draft(analysis).count(1, 1).show(columns);
      return Projections.define(one, Lists.zip(columns, node.rows().get(0), Assignment::new))
          .build();
    }
    RowFacts around = RowFacts.unknown(analysis);
    List<List<ValueSet>> rows = Lists.map(node.rows(), row -> Lists.map(row, around::values));
    List<ValueSet> sets = Lists.map(columns, column -> ValueSet.none(column.type()));
    for (List<ValueSet> row : rows) {
      sets = Lists.zip(sets, row, ValueSet::union);
    }
    Draft draft = Draft.of(analysis, columns, sets).count(count, count);
    for (int i = 0; i < columns.size(); i++) {
      int position = i;
      if (areDistinctConstants(Lists.map(rows, row -> List.of(row.get(position))))) {
        draft.key(List.of(columns.get(i)));
      }
    }
    return (areDistinctConstants(rows) ? draft.key(columns) : draft).build();
  }

  /** Whether each set holds one value, and no two rows hold the same ones. */
  static boolean areDistinctConstants(List<List<ValueSet>> rows) {
    Set<List<Literal>> seen = new HashSet<>();
    return rows.stream()
        .allMatch(
            row ->
                row.stream().allMatch(set -> set.single() != null)
                    && seen.add(Lists.map(row, set -> Objects.requireNonNull(set.single()))));
  }

  static RelationFacts series(Series node, Analysis analysis) {
    Column column = node.column();
    RowFacts around = RowFacts.unknown(analysis);
    Range start = around.values(node.start()).range();
    Range stop = around.values(node.stop()).range();
    boolean comparable =
        node.start().type().equals(column.type()) && node.stop().type().equals(column.type());
    ValueSet values =
        comparable && start != null && stop != null
            ? ValueSet.of(column.type(), start.hull(stop))
            : ValueSet.any(column.type()).withNull(false);
    Draft draft = Draft.of(analysis, List.of(column), List.of(values));
    int direction = direction(node.step(), around);
    if (comparable && direction != 0) {
      String towards = direction > 0 ? "<" : ">";
      draft.row(
          draft.row.where(
              Exprs.and(
                  Exprs.compare(towards + "=", node.start(), column),
                  Exprs.compare(node.inclusive() ? towards + "=" : towards, column, node.stop()))));
    }
    // Where a time zone skips a day, two steps may land on one instant.
    if (!column.type().is(Type.Kind.TIMESTAMPTZ)) {
      draft.key(List.of(column));
    }
    if (column.type().is(Type.Kind.TIMESTAMP) && isWholeDays(node.step())) {
      draft.key(List.of(Cast.to(Type.DATE, column)));
    }
    return countSeries(draft, node, around).build();
  }

  private static boolean isWholeDays(Expr step) {
    Object constant = step instanceof Literal ? ((Literal) step).value() : null;
    return constant instanceof Interval && ((Interval) constant).micros() == 0;
  }

  /** The sign of a step, or zero if it is not known. */
  private static int direction(Expr step, RowFacts around) {
    Object constant = step instanceof Literal ? ((Literal) step).value() : null;
    if (constant instanceof Interval) {
      Interval interval = (Interval) constant;
      return Integer.signum(
          Integer.signum(interval.months())
              + Integer.signum(interval.days())
              + Long.signum(interval.micros()));
    }
    Range range = around.values(step).range();
    return range != null && range.low().signum() == range.high().signum()
        ? range.low().signum()
        : 0;
  }

  private static Draft countSeries(Draft draft, Series node, RowFacts around) {
    List<ValueSet> sets = Lists.map(node.expressions(), around::values);
    if (!sets.stream()
        .allMatch(set -> set.type().isExact() && set.single() != null && set.range() != null)) {
      return draft;
    }
    List<BigDecimal> numbers = Lists.map(sets, set -> Objects.requireNonNull(set.range()).low());
    BigDecimal span = numbers.get(1).subtract(numbers.get(0));
    BigDecimal step = numbers.get(2);
    if (step.signum() == 0) {
      return draft;
    }
    long count =
        Counts.of(
            node.inclusive()
                ? span.divide(step, 0, RoundingMode.FLOOR).add(BigDecimal.ONE)
                : span.divide(step, 0, RoundingMode.CEILING));
    return draft.count(count, count);
  }

  static RelationFacts unnest(Unnest node, RelationFacts input) {
    List<Expr> lists = node.expressions();
    boolean written = lists.stream().allMatch(list -> Exprs.isCall(list, "list_value"));
    int longest = lists.stream().mapToInt(list -> list.operands().size()).max().orElse(0);
    Draft draft = input.draft().descendFrom(List.of(input.identity)).show(node.columns());
    List<Column> added = Lists.map(node.lists(), Assignment::column);
    if (input.rowBound <= 1) {
      draft.depend(List.of(Dependency.of(List.of(), input.identity)));
    }
    if (!written || longest == 0) {
      return draft
          .some()
          .count(0, Counts.UNBOUNDED)
          .add(added, Lists.map(added, column -> ValueSet.any(column.type())))
          .build();
    }
    draft.add(added, Lists.map(node.lists(), list -> elements(list, longest, input)));
    for (Assignment list : node.lists()) {
      List<Expr> elements = list.value().operands();
      if (elements.size() == longest
          && areDistinctConstants(Lists.map(elements, each -> List.of(input.values(each))))) {
        draft.key(List.of(input.identity, list.column()));
      }
    }
    return draft
        .count(Counts.times(input.minRows(), longest), Counts.times(input.maxRows(), longest))
        .build();
  }

  private static ValueSet elements(Assignment list, int longest, RelationFacts input) {
    Type type = list.column().type();
    List<Expr> elements = list.value().operands();
    return elements.stream()
        .map(each -> each.type().equals(type) ? input.values(each) : ValueSet.any(type))
        .reduce(ValueSet.none(type).withNull(elements.size() < longest), ValueSet::union);
  }
}
