package dev.surety.sql.bind;

import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.SortKey;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;

/** Binds one call of an aggregate function over groups. */
final class Aggregates {
  private static final Set<String> WINDOW_ONLY =
      Builtins.words(
          "cume_dist dense_rank fill first_value lag last_value lead nth_value ntile percent_rank "
              + "rank rank_dense row_number");

  private Aggregates() {}

  static boolean needsWindow(String name) {
    return WINDOW_ONLY.contains(name);
  }

  static AggregateCall bind(Node node, ExprBinder binder) {
    String name = Nodes.functionName(node);
    if (needsWindow(name)) {
      throw Errors.invalid(name + " needs an OVER", node);
    }
    Node call = binder.scope.qualify(node);
    List<Term> arguments = binder.bindAll(call.children());
    List<Node> orders = Nodes.orders(call);
    // WITHIN GROUP puts the value in the ORDER BY.
    boolean isQuantile = name.equals("quantile_cont") || name.equals("quantile_disc");
    if (orders.size() == 1 && (isQuantile || name.equals("mode"))) {
      if (isQuantile && !arguments.isEmpty()) {
        arguments.add(fraction(arguments.remove(arguments.size() - 1), orders.get(0), node));
      }
      if (arguments.size() < (isQuantile ? 2 : 1)) {
        arguments.add(0, binder.bind(orders.get(0).node("expression")));
      }
      orders = isQuantile ? List.of() : orders;
    }
    List<SortKey> order = binder.sortKeys(orders);
    List<Expr> values = Lists.map(arguments, Term::expr);
    if (call.flag("distinct") && !order.stream().allMatch(key -> follows(key.value(), values))) {
      throw Errors.invalid("a DISTINCT aggregate can be ordered only by its arguments", node);
    }
    return binder.typer.aggregate(
        name.equals("count") && arguments.isEmpty() ? "count_star" : name,
        arguments,
        call.flag("distinct"),
        call.has("filter") ? binder.condition(call.node("filter")) : Literal.TRUE,
        order,
        node.position());
  }

  private static boolean follows(Expr key, List<Expr> arguments) {
    return arguments.contains(key)
        || (!(key instanceof Column)
            && key.operands().stream().allMatch(each -> follows(each, arguments)));
  }

  /** DuckDB counts a negative fraction from the top. */
  private static Term fraction(Term fraction, Node order, Node call) {
    if (!order.type().startsWith("DESC")) {
      return fraction;
    }
    BigDecimal number =
        fraction.expr() instanceof Literal ? ((Literal) fraction.expr()).number() : null;
    if (number == null || number.signum() < 0) {
      throw Errors.unsupported("a descending percentile that is no plain fraction", call);
    }
    return Term.of(Literal.of(fraction.type(), number.negate()));
  }

  /** Equal for calls that compute the same. */
  static List<Object> identity(AggregateCall call) {
    return List.of(call.name(), call.arguments(), call.distinct(), call.filter(), call.order());
  }
}
