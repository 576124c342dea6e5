package dev.surety.core.change;

import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Follows columns through one operator, by position. A negative position says that there is none.
 */
final class Positions {
  private Positions() {}

  static List<Integer> of(List<? extends Expr> columns, Rel rows) {
    return Lists.map(columns, rows.columns()::indexOf);
  }

  static List<Integer> first(int count) {
    return IntStream.range(0, count).boxed().collect(Collectors.toList());
  }

  /** The column of an input that each assignment only passes on. */
  static IntUnaryOperator down(List<Assignment> assignments, Rel input) {
    return at ->
        at < assignments.size() ? input.columns().indexOf(assignments.get(at).value()) : -1;
  }

  /** The first column of a projection that passes on each column of its input. */
  static IntUnaryOperator up(Project node) {
    return at -> node.expressions().indexOf(node.input().columns().get(at));
  }
}
