package dev.surety.core.hazard;

import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.ExprText;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Frame;
import dev.surety.core.plan.GroupingSets;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Sort;
import dev.surety.core.plan.Window;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Puts aggregate and window calls back where a plan has only the columns that hold their values.
 */
final class Spelling {
  private Spelling() {}

  /**
   * An expression over {@code input} that prints as it was written. It is good for nothing else.
   */
  static Expr of(Expr expr, Rel input) {
    Map<Column, Expr> calls = new HashMap<>();
    for (Rel node = input;
        node instanceof Filter
            || node instanceof Window
            || node instanceof Sort
            || !Plans.aggregateCalls(node).isEmpty();
        node = node.inputs().get(0)) {
      for (AggregateCall call : Plans.aggregateCalls(node)) {
        String text =
            of(call, node.inputs().get(0))
                + (node instanceof Window ? over((Window) node, call) : "");
        calls.put(
            call.output(),
            new Call(call.name(), List.of(), call.output().type(), call.position(), List.of(text)));
      }
      if (node instanceof Aggregate || node instanceof GroupingSets) {
        break;
      }
    }
    return Plans.substitute(expr, calls);
  }

  static String of(AggregateCall call, Rel input) {
    AggregateCall spelled = input instanceof Window ? call : call.map(expr -> of(expr, input));
    return spelled
        + (call.filter().equals(Literal.TRUE) ? "" : " FILTER (WHERE " + spelled.filter() + ")");
  }

  private static String over(Window window, AggregateCall call) {
    Frame frame = window.calls().get(Plans.aggregateCalls(window).indexOf(call)).frame();
    boolean plain = window.order().isEmpty() && frame.unit() == Frame.Unit.RANGE;
    String partition =
        window.partition().isEmpty() ? "" : "PARTITION BY " + ExprText.list(window.partition());
    return " OVER (" + (plain ? partition : "...") + ")";
  }
}
