package dev.surety.core.plan;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Walks and substitutions over whole plans and expressions. */
public final class Plans {
  private Plans() {}

  /** Visits an expression and all its operands, but not the plans of its subqueries. */
  public static void forEachExpr(Expr expr, Consumer<Expr> action) {
    action.accept(expr);
    for (Expr operand : expr.operands()) {
      forEachExpr(operand, action);
    }
  }

  /** The subqueries in an expression, not counting those inside them. */
  public static List<Subquery> subqueries(Expr expr) {
    List<Subquery> found = new ArrayList<>();
    forEachExpr(
        expr,
        each -> {
          if (each instanceof Subquery) {
            found.add((Subquery) each);
          }
        });
    return found;
  }

  /** Every node of a plan once, inputs first, with those of its subqueries and CTEs. */
  public static List<Rel> nodes(Rel plan) {
    Set<Rel> found = new LinkedHashSet<>();
    collect(plan, found);
    return List.copyOf(found);
  }

  private static void collect(Rel node, Set<Rel> found) {
    if (found.contains(node)) {
      return;
    }
    if (node instanceof CteScan) {
      collect(((CteScan) node).cte().plan(), found);
    }
    node.inputs().forEach(input -> collect(input, found));
    node.expressions()
        .forEach(expr -> subqueries(expr).forEach(subquery -> collect(subquery.plan(), found)));
    found.add(node);
  }

  /** The aggregate and window functions that a node computes. */
  public static List<AggregateCall> aggregateCalls(Rel node) {
    if (node instanceof Window) {
      return Lists.map(((Window) node).calls(), WindowCall::call);
    }
    if (node instanceof GroupingSets) {
      return ((GroupingSets) node).aggregates();
    }
    return node instanceof Aggregate ? ((Aggregate) node).aggregates() : List.of();
  }

  /** The sources and models that a plan reads directly. */
  public static Set<Table> tables(Rel plan) {
    Set<Table> tables = new LinkedHashSet<>();
    for (Rel node : nodes(plan)) {
      if (node instanceof Scan) {
        tables.add(((Scan) node).table());
      }
    }
    return tables;
  }

  /** The columns that an expression reads, with the outer columns of its subqueries. */
  public static Set<Column> columnsOf(Expr expr) {
    Set<Column> columns = new LinkedHashSet<>();
    forEachExpr(
        expr,
        each -> {
          if (each instanceof Column) {
            columns.add((Column) each);
          } else if (each instanceof Subquery) {
            columns.addAll(outerColumns(((Subquery) each).plan()));
          }
        });
    return columns;
  }

  /** The columns that a plan reads from the rows around it; none unless it is correlated. */
  public static Set<Column> outerColumns(Rel plan) {
    Set<Column> columns = new LinkedHashSet<>();
    plan.expressions().forEach(expr -> columns.addAll(columnsOf(expr)));
    plan.inputs().forEach(input -> columns.addAll(outerColumns(input)));
    if (!columns.isEmpty()) {
      plan.inputs().forEach(input -> input.columns().forEach(columns::remove));
    }
    return columns;
  }

  /**
   * Whether a plan can be computed alone: it reads no outer column, and no outer recursion's rows.
   */
  public static boolean standsAlone(Rel plan) {
    Set<Table> working = new HashSet<>();
    // A recursion comes after the scans of its working rows.
    for (Rel node : nodes(plan)) {
      if (node instanceof WorkingScan) {
        working.add(((WorkingScan) node).working());
      } else if (node instanceof Recursion) {
        working.remove(((Recursion) node).working());
      }
    }
    return working.isEmpty() && outerColumns(plan).isEmpty();
  }

  /** Pairs two lists by position, for {@link #substitute}. */
  public static <T extends Expr> Map<Column, T> pair(List<Column> from, List<T> to) {
    Map<Column, T> pairs = new LinkedHashMap<>();
    for (int i = 0; i < from.size(); i++) {
      pairs.put(from.get(i), to.get(i));
    }
    return pairs;
  }

  /** Replaces columns by expressions of the same types, inside subqueries too. */
  public static Expr substitute(Expr expr, Map<Column, ? extends Expr> replacements) {
    if (expr instanceof Column) {
      Expr replacement = replacements.get(expr);
      return replacement == null ? expr : replacement;
    }
    Expr result = expr.mapOperands(operand -> substitute(operand, replacements));
    if (result instanceof Subquery) {
      Subquery subquery = (Subquery) result;
      return subquery.withPlan(substitute(subquery.plan(), replacements));
    }
    return result;
  }

  private static Rel substitute(Rel plan, Map<Column, ? extends Expr> replacements) {
    return plan.map(
        input -> substitute(input, replacements), expr -> substitute(expr, replacements));
  }
}
