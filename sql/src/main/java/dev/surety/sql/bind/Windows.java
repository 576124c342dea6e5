package dev.surety.sql.bind;

import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Frame;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.SortKey;
import dev.surety.core.plan.Type;
import dev.surety.core.plan.Window;
import dev.surety.core.plan.WindowCall;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The window functions of one SELECT, gathered by their partitioning and order. */
final class Windows {
  private final Map<List<Object>, Over> overs = new LinkedHashMap<>();
  private int uses;

  private static final class Over {
    final List<Expr> partition;
    final List<SortKey> order;
    final Map<List<Object>, WindowCall> calls = new LinkedHashMap<>();

    Over(List<Expr> partition, List<SortKey> order) {
      this.partition = partition;
      this.order = order;
    }
  }

  int uses() {
    return uses;
  }

  Term add(Node node, ExprBinder binder) {
    uses++;
    List<Expr> partition = Lists.map(binder.bindAll(node.nodes("partitions")), Term::expr);
    List<SortKey> order = binder.sortKeys(node.nodes("orders"));
    Frame frame = CrossedFrames.uncross(frame(node, order, binder), node);
    WindowCall call = new WindowCall(call(node, binder), frame, node.flag("ignore_nulls"));
    if (binder.readsOutside()) {
      throw Errors.invalid("a window function cannot read an outer query's columns", node);
    }
    List<Object> identity =
        List.of(
            Aggregates.identity(call.call()),
            Lists.map(List.of("start", "end", "exclude_clause"), node::text),
            frame.expressions(),
            call.ignoreNulls());
    Over over = overs.computeIfAbsent(List.of(partition, order), key -> new Over(partition, order));
    return Term.of(over.calls.computeIfAbsent(identity, unused -> call).output());
  }

  Rel apply(Rel input) {
    Rel plan = input;
    for (Over over : overs.values()) {
      plan = new Window(plan, over.partition, over.order, List.copyOf(over.calls.values()));
    }
    return plan;
  }

  private static AggregateCall call(Node node, ExprBinder binder) {
    Typer typer = binder.typer;
    int position = node.position();
    List<Term> arguments = binder.bindAll(node.children());
    Expr filter =
        node.has("filter_expr") ? binder.condition(node.node("filter_expr")) : Literal.TRUE;
    List<SortKey> order = binder.sortKeys(node.nodes("arg_orders"));
    if (node.type().equals("WINDOW_AGGREGATE")) {
      String name = Nodes.functionName(node);
      if (Builtins.isMacro(name)) {
        throw Errors.unsupported("the macro " + name + " over a window", node);
      }
      if (!Builtins.isAggregate(name)) {
        throw Errors.of("unknown_function", name + " is no window function", position);
      }
      name = name.equals("count") && arguments.isEmpty() ? "count_star" : name;
      return typer.aggregate(name, arguments, node.flag("distinct"), filter, order, position);
    }
    String name =
        Names.fold(node.type().replace("WINDOW_", "")).replace("rank_dense", "dense_rank");
    List<Expr> cast = new ArrayList<>();
    Type type = Type.BIGINT;
    int count = 0;
    switch (name) {
      case "percent_rank":
      case "cume_dist":
        type = Type.DOUBLE;
        break;
      case "row_number":
      case "rank":
      case "dense_rank":
        break;
      case "ntile":
        count = 1;
        break;
      case "nth_value":
      case "first_value":
      case "last_value":
      case "lead":
      case "lag":
        count = name.equals("nth_value") ? 2 : 1;
        type = arguments.isEmpty() ? type : arguments.get(0).type();
        break;
      default:
        throw Errors.unsupported("the window function " + name, node);
    }
    if (arguments.size() != count) {
      throw Errors.of(Errors.TYPE, name + " takes " + count + " arguments", position);
    }
    for (Term argument : arguments) {
      cast.add(typer.coerce(argument, cast.isEmpty() ? type : Type.BIGINT, position));
    }
    if (node.has("offset_expr")) {
      cast.add(typer.coerce(binder.bind(node.node("offset_expr")), Type.BIGINT, position));
    }
    if (node.has("default_expr")) {
      cast.add(typer.coerce(binder.bind(node.node("default_expr")), type, position));
    }
    return new AggregateCall(new Column(name, type), name, cast, false, filter, order, position);
  }

  private static Frame frame(Node node, List<SortKey> order, ExprBinder binder) {
    // Only a bound that is not UNBOUNDED names its unit, and between two such it does not matter.
    String bounds = node.text("start") + " " + node.text("end");
    Frame.Unit unit =
        Arrays.stream(Frame.Unit.values())
            .filter(each -> bounds.contains("_" + each))
            .findFirst()
            .orElse(Frame.Unit.ROWS);
    return new Frame(
        unit,
        bound(node, "start", order, binder),
        bound(node, "end", order, binder),
        Frame.Exclusion.valueOf(node.text("exclude_clause").replace("NO_OTHER", "NO_OTHERS")));
  }

  private static Frame.Bound bound(Node node, String side, List<SortKey> order, ExprBinder binder) {
    String kind = node.text(side);
    Frame.Edge edge = Frame.Edge.valueOf(kind.replaceAll("^EXPR_|_(ROWS|RANGE|GROUPS)$", ""));
    if (!kind.startsWith("EXPR_")) {
      return new Frame.Bound(edge, null);
    }
    Node written = node.node(side + "_expr");
    Term offset = binder.bind(written);
    Typer typer = binder.typer;
    if (!kind.endsWith("_RANGE")) {
      return new Frame.Bound(edge, typer.coerce(offset, Type.BIGINT, written.position()));
    }
    if (order.size() != 1 || offset.isUntyped()) {
      throw Errors.invalid(
          "a RANGE needs one key to order by, and a distance that is not NULL", written);
    }
    // DuckDB finds the bound by this operation, so the distance must suit it.
    boolean adds = (edge == Frame.Edge.FOLLOWING) != order.get(0).descending();
    List<Term> operands = List.of(Term.of(order.get(0).value()), offset);
    List<Expr> cast = typer.call(adds ? "+" : "-", operands, written.position()).expr().operands();
    boolean isText = offset.type().is(Type.Kind.VARCHAR) && cast.size() == 2;
    return new Frame.Bound(edge, isText ? cast.get(1) : offset.expr());
  }
}
