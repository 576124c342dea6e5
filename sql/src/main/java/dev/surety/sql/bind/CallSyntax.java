package dev.surety.sql.bind;

import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Names;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/** A call of a scalar, aggregate or window function that a program builds. Immutable. */
public final class CallSyntax {
  private static final Pattern NAME = Pattern.compile("[a-z_][a-z0-9_]*");

  private final String name;
  private final List<Syntax> arguments;
  private final boolean distinct;
  @Nullable private final Syntax filter;
  private final List<OrderSyntax> order;

  private CallSyntax(
      String name,
      List<Syntax> arguments,
      boolean distinct,
      @Nullable Syntax filter,
      List<OrderSyntax> order) {
    this.name = name;
    this.arguments = arguments;
    this.distinct = distinct;
    this.filter = filter;
    this.order = order;
  }

  public static CallSyntax of(String function, List<Syntax> arguments) {
    String name = Names.fold(function);
    if (!NAME.matcher(name).matches()) {
      throw Errors.of("unknown_function", "no function is called " + function, Expr.NOWHERE);
    }
    return new CallSyntax(name, arguments, false, null, List.of());
  }

  public CallSyntax distinct() {
    return new CallSyntax(name, arguments, true, filter, order);
  }

  /** With a FILTER, which is added to any that it has. */
  public CallSyntax filter(Syntax condition) {
    Syntax both = filter == null ? condition : Syntaxes.and(List.of(filter, condition));
    return new CallSyntax(name, arguments, distinct, both, order);
  }

  public CallSyntax orderBy(List<OrderSyntax> keys) {
    return new CallSyntax(name, arguments, distinct, filter, keys);
  }

  /** The call with no OVER. */
  public Syntax plain() {
    if (name.equals("coalesce") && !arguments.isEmpty()) {
      return Syntaxes.coalesce(arguments);
    }
    return parts("filter", false)
        .field("class", "FUNCTION")
        .build(
            node -> {
              Node orders = Node.of(node.position(), "orders", node.get("arg_orders"));
              return node.with("order_bys", orders).with("arg_orders", List.of());
            });
  }

  /** The call over a window. */
  public Syntax over(WindowSyntax window, boolean ignoreNulls) {
    Parts parts = parts("filter_expr", ignoreNulls);
    window.addTo(parts);
    String kind = Aggregates.needsWindow(name) ? name.toUpperCase(Locale.ROOT) : "AGGREGATE";
    return parts
        .field("class", "WINDOW")
        .field("type", "WINDOW_" + kind)
        .field("ignore_nulls", ignoreNulls)
        .build(name.equals("lead") || name.equals("lag") ? CallSyntax::shifted : node -> node);
  }

  /** The parser keeps the distance and the default of LEAD and LAG apart from the value. */
  private static Node shifted(Node call) {
    List<Node> all = call.children();
    if (all.size() < 2 || all.size() > 3) {
      return call;
    }
    Node node = call.with("children", all.subList(0, 1)).with("offset_expr", all.get(1));
    return all.size() == 3 ? node.with("default_expr", all.get(2)) : node;
  }

  private Parts parts(String filterField, boolean ignoreNulls) {
    Parts parts = new Parts().field("function_name", name).field("distinct", distinct);
    parts.text(Names.quoteIfNeeded(name) + (distinct ? "(DISTINCT " : "("));
    parts.text(name.equals("count") && arguments.isEmpty() ? "*" : "");
    parts.many("", "children", arguments).orders(" ORDER BY ", "arg_orders", order);
    parts.text(ignoreNulls ? " IGNORE NULLS)" : ")");
    return filter == null
        ? parts
        : parts.text(" FILTER (WHERE ").one(filterField, filter).text(")");
  }
}
