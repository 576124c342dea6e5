package dev.surety.core.advise;

import dev.surety.core.facts.Facts;
import dev.surety.core.plan.AsOfJoin;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.result.Warning;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A WHERE condition that drops every row that an outer join in the same FROM has padded. */
final class OuterJoinUndone {
  private OuterJoinUndone() {}

  static List<Warning> at(Rel node, Facts facts) {
    if (!(node instanceof Filter)) {
      return List.of();
    }
    Filter filter = (Filter) node;
    // IS NOT NULL says in so many words that the padded rows are to go.
    List<Expr> conjuncts =
        Lists.filter(
            Exprs.conjuncts(filter.condition()), each -> !Exprs.isCall(Exprs.not(each), "is_null"));
    List<Warning> found = new ArrayList<>();
    for (Rel side : paddedSides(filter.input())) {
      Map<Column, Literal> padding =
          Plans.pair(side.columns(), Lists.map(side.columns(), c -> Literal.nullOf(c.type())));
      conjuncts.stream()
          .filter(each -> Plans.columnsOf(each).stream().anyMatch(padding::containsKey))
          .filter(
              each -> !facts.of(filter.input()).values(Plans.substitute(each, padding)).mayBeTrue())
          .findFirst()
          .ifPresent(each -> found.add(warning(each)));
    }
    return found;
  }

  private static Warning warning(Expr condition) {
    return new Warning(
        "outer_join_undone",
        condition
            + " drops every row that the outer join pads with NULLs; move it into ON, or write an"
            + " inner join",
        Warnings.position(condition));
  }

  private static List<Rel> paddedSides(Rel node) {
    if (node instanceof AsOfJoin) {
      AsOfJoin join = (AsOfJoin) node;
      return Lists.concat(
          paddedSides(join.left()), join.outer() ? List.of(join.right()) : List.of());
    }
    if (!(node instanceof Join)) {
      return List.of();
    }
    Join join = (Join) node;
    if (join.kind() == Join.Kind.FULL) {
      return join.inputs();
    }
    return Lists.concat(
        paddedSides(join.left()),
        join.kind() == Join.Kind.LEFT ? List.of(join.right()) : paddedSides(join.right()));
  }
}
