package dev.surety.core.prove;

import dev.surety.core.contract.Knowledge;
import dev.surety.core.function.Catalogue;
import dev.surety.core.function.Determinism;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.SetOperation;
import dev.surety.core.plan.Subquery;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Union;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Moves a condition on the rows of a plan to the rows of the tables behind them. The result is only
 * a candidate: it is proved before it is shown.
 */
final class Pushdown {
  private static final int MAX_SIZE = 60;
  private static final int MAX_TABLES = 8;
  private static final Set<String> LIKE_THEIR_ARGUMENT =
      Set.of(
          "min",
          "max",
          "sum",
          "avg",
          "first",
          "last",
          "any_value",
          "lag",
          "lead",
          "first_value",
          "last_value",
          "median");

  private final Knowledge knowledge;
  private int steps;

  private Pushdown(Knowledge knowledge) {
    this.knowledge = knowledge;
  }

  /**
   * The expressions over the columns of each table, with the filters that its rows must pass. Empty
   * if they cannot be moved.
   */
  static List<Pushed> of(Rel plan, List<Expr> exprs, List<Expr> filters, Knowledge knowledge) {
    return new Pushdown(knowledge).push(plan, exprs, filters, 0);
  }

  private List<Pushed> push(Rel node, List<Expr> exprs, List<Expr> filters, int depth) {
    if (++steps > 2_000
        || !exprs.stream().allMatch(Pushdown::isPrintable)
        || !isOver(node, exprs)) {
      return List.of();
    }
    List<Expr> own =
        Lists.filter(
            filters,
            filter ->
                isPrintable(filter)
                    && !Plans.columnsOf(filter).isEmpty()
                    && isOver(node, List.of(filter)));
    if (node instanceof Scan) {
      return scan((Scan) node, exprs, own, depth);
    }
    if (node instanceof CteScan) {
      return renamed(node, ((CteScan) node).cte().plan(), exprs, own, depth);
    }
    if (node instanceof Union) {
      List<Pushed> all =
          Lists.flatMap(node.inputs(), branch -> renamed(node, branch, exprs, own, depth));
      return all.size() <= MAX_TABLES ? all : List.of();
    }
    if (node instanceof SetOperation) {
      return renamed(node, node.inputs().get(0), exprs, own, depth);
    }
    List<Expr> more =
        node instanceof Filter || (node instanceof Join && ((Join) node).kind() == Join.Kind.INNER)
            ? Lists.concat(own, Exprs.conjuncts(node.expressions().get(0)))
            : own;
    Map<Column, Expr> values = new HashMap<>();
    Lineage.assignments(node).forEach(each -> values.put(each.column(), each.value()));
    List<Expr> below = substitute(more, values);
    for (AggregateCall call : Plans.aggregateCalls(node)) {
      if (LIKE_THEIR_ARGUMENT.contains(call.name()) && readsOneColumn(exprs)) {
        values.put(call.output(), call.argument(0));
      }
    }
    for (Rel input : node.inputs()) {
      List<Pushed> pushed = push(input, substitute(exprs, values), below, depth);
      if (!pushed.isEmpty()) {
        return pushed;
      }
    }
    return List.of();
  }

  private List<Pushed> scan(Scan scan, List<Expr> exprs, List<Expr> filters, int depth) {
    Rel definition = depth < Lineage.MAX_DEPTH ? knowledge.definition(scan.table()) : null;
    List<Pushed> through =
        definition == null ? List.of() : renamed(scan, definition, exprs, filters, depth + 1);
    Map<Column, Column> own = Plans.pair(scan.columns(), scan.table().columns());
    return through.isEmpty()
        ? List.of(new Pushed(scan.table(), substitute(exprs, own), substitute(filters, own)))
        : through;
  }

  /** The same, but no further than the tables that the plan itself reads. */
  static List<Pushed> toInputs(
      Rel plan, List<Expr> exprs, List<Expr> filters, Knowledge knowledge) {
    return new Pushdown(knowledge).push(plan, exprs, filters, Lineage.MAX_DEPTH);
  }

  private List<Pushed> renamed(
      Rel node, Rel below, List<Expr> exprs, List<Expr> filters, int depth) {
    Map<Column, Column> names = Plans.pair(node.columns(), below.columns());
    return push(below, substitute(exprs, names), substitute(filters, names), depth);
  }

  private static List<Expr> substitute(List<Expr> exprs, Map<Column, ? extends Expr> values) {
    return Lists.map(exprs, expr -> Plans.substitute(expr, values));
  }

  private static boolean readsOneColumn(List<Expr> exprs) {
    return new HashSet<>(Lists.flatMap(exprs, Plans::columnsOf)).size() == 1;
  }

  private static boolean isOver(Rel node, List<Expr> exprs) {
    return node.columns().containsAll(Lists.flatMap(exprs, Plans::columnsOf));
  }

  /** Whether it is short and could stand in a clause. */
  private static boolean isPrintable(Expr expr) {
    List<Expr> parts = new ArrayList<>();
    Plans.forEachExpr(expr, parts::add);
    return parts.size() <= MAX_SIZE
        && parts.stream()
            .noneMatch(
                part ->
                    part instanceof Subquery || Catalogue.determinism(part) != Determinism.PURE);
  }

  /** Expressions over the columns of one table. */
  static final class Pushed {
    final Table table;
    final List<Expr> exprs;

    /** Conditions that every row which matters meets. */
    final List<Expr> filters;

    Pushed(Table table, List<Expr> exprs, List<Expr> filters) {
      this.table = table;
      this.exprs = exprs;
      this.filters = filters;
    }
  }
}
