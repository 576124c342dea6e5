package dev.surety.sql.bind;

import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Subquery;
import java.util.List;

/** Binds a query that is used as a value. */
final class Subqueries {
  private Subqueries() {}

  static Term bind(Node node, ExprBinder binder) {
    Rel plan = QueryBinder.bind(node.node("subquery").node("node"), binder.context.inside(binder));
    int position = node.position();
    switch (node.text("subquery_type")) {
      case "EXISTS":
        return Term.of(new Subquery(Subquery.Kind.EXISTS, plan, List.of(), "", position));
      case "SCALAR":
        requireWidth(plan, 1, node);
        Expr value = new Subquery(Subquery.Kind.SCALAR, plan, List.of(), "", position);
        boolean untyped = binder.session.term(plan.columns().get(0)).isUntyped();
        return untyped ? Term.untyped(value) : Term.of(value);
      case "ANY":
        return Term.of(any(node, plan, binder));
      default:
        throw Errors.unsupported("a subquery of the kind " + node.text("subquery_type"), node);
    }
  }

  private static Expr any(Node node, Rel plan, ExprBinder binder) {
    String comparison = ExprBinder.comparison(node.text("comparison_type"), node);
    Node left = node.node("child");
    boolean isRow = Nodes.isCall(left, "row");
    if (isRow && !comparison.equals("=")) {
      throw Errors.unsupported("a row under ALL, or under ANY other than =", node);
    }
    List<Term> values = binder.bindAll(isRow ? left.children() : List.of(left));
    requireWidth(plan, values.size(), node);
    int position = node.position();
    List<List<Expr>> pairs =
        Lists.zip(
            values,
            plan.columns(),
            (value, column) ->
                binder.typer.unify(
                    Typer.Rule.VALUE, List.of(value, binder.session.term(column)), position));
    return new Subquery(
        Subquery.Kind.ANY,
        QueryBinder.project(plan, Lists.map(pairs, pair -> pair.get(1))),
        Lists.map(pairs, pair -> pair.get(0)),
        comparison,
        position);
  }

  private static void requireWidth(Rel plan, int width, Node at) {
    if (plan.columns().size() != width) {
      throw Errors.invalid(
          "the subquery has " + plan.columns().size() + " columns, and " + width + " is expected",
          at);
    }
  }
}
