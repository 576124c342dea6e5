package dev.surety.sql.write;

import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Frame;
import dev.surety.core.plan.GroupingSets;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.SortKey;
import dev.surety.core.plan.Window;
import dev.surety.core.plan.WindowCall;
import dev.surety.sql.write.Term.Reach;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Adds an aggregation or a window to a SELECT that is ready for it. */
final class GroupWriter {
  private final Select select;
  private final ExprWriter exprs;

  GroupWriter(Select select, ExprWriter exprs) {
    this.select = select;
    this.exprs = exprs;
  }

  void aggregate(Aggregate node) {
    List<AggregateCall> calls = node.aggregates();
    bind(node.keys(), node.keys().isEmpty() ? Lists.map(calls, DuckDbRewrites::total) : calls);
    select.groupBy(texts(Lists.map(node.keys(), Assignment::column)));
  }

  void groupingSets(GroupingSets node) {
    bind(node.keys(), node.aggregates());
    for (Map.Entry<Column, List<Column>> grouping : node.groupings().entrySet()) {
      Term call = Term.atom("GROUPING" + Layout.list(texts(grouping.getValue())));
      select.bind(grouping.getKey(), call.with(Reach.OPERAND, true));
    }
    List<String> sets = Lists.map(node.sets(), set -> Layout.list(texts(set)));
    select.groupBy(List.of("GROUPING SETS " + Layout.list(sets)));
  }

  void window(Window node) {
    for (WindowCall call : node.calls()) {
      Term term = Term.atom(over(node, call));
      select.bind(call.output(), term.with(reach(call.expressions(), Reach.WINDOWED), false));
    }
    select.addWindow(node.partition());
  }

  private void bind(List<Assignment> keys, List<AggregateCall> calls) {
    for (AggregateCall call : calls) {
      Term term = Term.atom(call(call, ""));
      select.bind(call.output(), term.with(reach(call.expressions(), Reach.OPERAND), true));
    }
    for (Assignment key : keys) {
      Term term = exprs.value(key.value());
      select.bind(
          key.column(), term.reach() == Reach.COLUMN ? term : term.with(Reach.OPERAND, false));
    }
  }

  private List<String> texts(List<Column> columns) {
    return Lists.map(columns, column -> select.term(column).text());
  }

  private static Reach reach(List<Expr> arguments, Reach ifStable) {
    return arguments.stream().anyMatch(Hazards::isUnstable) ? Reach.ONCE : ifStable;
  }

  private String over(Window window, WindowCall call) {
    List<String> parts = new ArrayList<>();
    if (!window.partition().isEmpty()) {
      List<String> keys = Lists.map(window.partition(), key -> exprs.key(key).text());
      parts.add("PARTITION BY " + String.join(", ", keys));
    }
    if (!window.order().isEmpty()) {
      parts.add(order(window.order(), exprs::key));
    }
    String frame = frame(call.frame());
    if (!frame.equals(frame(Frame.standard()))) {
      parts.add(frame);
    }
    return call(call.call(), call.ignoreNulls() ? " IGNORE NULLS" : "")
        + " OVER ("
        + String.join(" ", parts)
        + ")";
  }

  private String call(AggregateCall call, String nulls) {
    boolean star = call.name().equals("count_star");
    String inside =
        (call.distinct() ? "DISTINCT " : "")
            + (star ? "*" : String.join(", ", exprs.arguments(call.arguments())))
            + (call.order().isEmpty() ? "" : " " + order(call.order(), exprs::value))
            + nulls;
    String text = (star ? "count" : DuckDbDialect.function(call.name())) + "(" + inside + ")";
    return call.filter().equals(Literal.TRUE)
        ? text
        : text + " FILTER (WHERE " + exprs.condition(call.filter()).text() + ")";
  }

  private static String order(List<SortKey> order, Function<Expr, Term> writer) {
    return "ORDER BY "
        + String.join(
            ", ",
            Lists.map(order, key -> writer.apply(key.value()).text() + ExprWriter.direction(key)));
  }

  private String frame(Frame frame) {
    String text = frame.unit() + " BETWEEN " + bound(frame.start()) + " AND " + bound(frame.end());
    return frame.exclusion() == Frame.Exclusion.NO_OTHERS
        ? text
        : text + " EXCLUDE " + words(frame.exclusion());
  }

  private String bound(Frame.Bound bound) {
    Expr offset = bound.offset();
    String distance = offset == null ? "" : exprs.value(offset).within(Term.Level.SIGN) + " ";
    return distance + words(bound.edge());
  }

  private static String words(Enum<?> constant) {
    return constant.name().replace('_', ' ');
  }
}
