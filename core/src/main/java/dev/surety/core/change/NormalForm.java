package dev.surety.core.change;

import static java.util.Objects.requireNonNull;

import dev.surety.core.facts.CommaJoins;
import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.PlanRewriter;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Sort;
import dev.surety.core.plan.Subquery;
import dev.surety.core.plan.Window;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.Nullable;

/**
 * Rewrites a plan into the shapes that the change rules know: conditions stand in the joins, a
 * filter by IN or EXISTS is a semi or anti join, and every key is a plain column.
 */
final class NormalForm extends PlanRewriter {
  @Override
  protected Rel node(Rel node) {
    if (!Plans.outerColumns(node).isEmpty()) {
      return node;
    }
    if (node instanceof Filter) {
      Rel placed = CommaJoins.distribute((Filter) node);
      return placed == node ? withJoinsForSubqueries((Filter) node) : afterPlacing(placed);
    }
    if (Sides.isJoin(node)) {
      return withPlainKeys(new Sides(node));
    }
    if (node instanceof Aggregate) {
      return withPlain(node, Lists.map(((Aggregate) node).keys(), Assignment::value));
    }
    if (node instanceof Window) {
      return withPlain(node, ((Window) node).partition());
    }
    return node instanceof Sort && !((Sort) node).cuts() ? ((Sort) node).input() : node;
  }

  private Rel afterPlacing(Rel node) {
    if (node instanceof Filter) {
      return withJoinsForSubqueries((Filter) node.map(this::afterPlacing, expr -> expr));
    }
    return node instanceof Join && ((Join) node).kind() == Join.Kind.INNER
        ? withPlainKeys(
            new Sides(
                new Sides(node).over(afterPlacing(((Join) node).left()), ((Join) node).right())))
        : node;
  }

  private static Rel withJoinsForSubqueries(Filter filter) {
    List<Expr> conjuncts = Exprs.conjuncts(filter.condition());
    List<Expr> joinable = Lists.filter(conjuncts, each -> asJoin(filter.input(), each) != null);
    Rel rows =
        Filter.of(
            filter.input(), Exprs.and(Lists.filter(conjuncts, each -> !joinable.contains(each))));
    for (Expr conjunct : joinable) {
      rows = withPlainKeys(new Sides(requireNonNull(asJoin(rows, conjunct))));
    }
    return rows;
  }

  /** The rows on which a condition is TRUE, if a semi or anti join gives them. */
  @Nullable
  private static Join asJoin(Rel rows, Expr condition) {
    boolean negated = Exprs.isCall(condition, "not");
    Expr test = negated ? condition.operands().get(0) : condition;
    if (!(test instanceof Subquery)) {
      return null;
    }
    Subquery subquery = (Subquery) test;
    Rel inner = subquery.plan();
    Expr match = Literal.TRUE;
    if (subquery.kind() == Subquery.Kind.EXISTS) {
      while (inner instanceof Project) {
        inner = ((Project) inner).input();
      }
      if (inner instanceof Filter) {
        match = ((Filter) inner).condition();
        inner = ((Filter) inner).input();
      }
    } else if (subquery.kind() == Subquery.Kind.ANY
        && !negated
        && inner.columns().size() == 1
        && !inner.columns().get(0).type().isNested()) {
      match = Exprs.compare(subquery.comparison(), test.operands().get(0), inner.columns().get(0));
    } else {
      return null;
    }
    return Plans.standsAlone(inner) && Plans.subqueries(match).isEmpty()
        ? Join.of(negated ? Join.Kind.ANTI : Join.Kind.SEMI, rows, inner, match)
        : null;
  }

  private static Rel withPlainKeys(Sides join) {
    List<Expr> operands =
        Lists.flatMap(
            Lists.filter(
                Exprs.conjuncts(join.match),
                each -> Sides.isEquality(each) && equatesSides(each.operands(), join)),
            Expr::operands);
    Map<Expr, Column> names = names(operands);
    if (names.isEmpty() || join.isLateral()) {
      return join.node;
    }
    Rel plain =
        join.node.map(
            side -> extended(side, names),
            condition ->
                Exprs.and(
                    Lists.map(
                        Exprs.conjuncts(condition),
                        each ->
                            Sides.isEquality(each)
                                ? each.mapOperands(operand -> named(operand, names))
                                : each)));
    return sameColumns(plain, join.node);
  }

  private static boolean equatesSides(List<Expr> pair, Sides join) {
    return (readsOnly(pair.get(0), join.left) && readsOnly(pair.get(1), join.right))
        || (readsOnly(pair.get(1), join.left) && readsOnly(pair.get(0), join.right));
  }

  private static boolean readsOnly(Expr expr, Rel rows) {
    Set<Column> read = Plans.columnsOf(expr);
    return !read.isEmpty() && rows.columns().containsAll(read) && Plans.subqueries(expr).isEmpty();
  }

  /** An aggregate or a window whose keys are computed by a projection below it. */
  private static Rel withPlain(Rel node, List<Expr> keys) {
    Map<Expr, Column> names = names(keys);
    return names.isEmpty()
        ? node
        : sameColumns(node.map(input -> extended(input, names), expr -> named(expr, names)), node);
  }

  private static Map<Expr, Column> names(List<Expr> keys) {
    Map<Expr, Column> names = new LinkedHashMap<>();
    for (Expr key : keys) {
      if (!(key instanceof Column || key instanceof Literal)) {
        names.put(key, new Column("key", key.type()));
      }
    }
    return names;
  }

  private static Expr named(Expr expr, Map<Expr, Column> names) {
    Column name = names.get(expr);
    return name == null ? expr : name;
  }

  /** The rows, with a column for each of the expressions that they can compute. */
  private static Rel extended(Rel rows, Map<Expr, Column> names) {
    List<Assignment> all = new ArrayList<>(Lists.map(rows.columns(), Assignment::keep));
    names.forEach(
        (expr, column) -> {
          if (rows.columns().containsAll(Plans.columnsOf(expr))) {
            all.add(new Assignment(column, expr));
          }
        });
    return new Project(rows, all);
  }

  private static Rel sameColumns(Rel rewritten, Rel original) {
    return rewritten.columns().equals(original.columns())
        ? rewritten
        : new Project(rewritten, Lists.map(original.columns(), Assignment::keep));
  }
}
