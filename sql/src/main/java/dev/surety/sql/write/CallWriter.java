package dev.surety.sql.write;

import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Frame;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.SortKey;
import dev.surety.core.plan.Window;
import dev.surety.core.plan.WindowCall;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Writes calls of aggregate and window functions. */
final class CallWriter {
  private final ExprWriter exprs;

  CallWriter(ExprWriter exprs) {
    this.exprs = exprs;
  }

  String aggregate(AggregateCall call) {
    return call(call, "");
  }

  String window(Window window, WindowCall call) {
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
