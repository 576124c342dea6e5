package dev.surety.core.advise;

import dev.surety.core.facts.Facts;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.result.Warning;
import java.util.List;

/** A filter or join condition that no row can meet. */
final class NeverTrue {
  /** With more conjuncts than this, none is singled out as the cause. */
  private static final int MAX_TRIED = 32;

  private NeverTrue() {}

  static List<Warning> at(Rel node, Facts facts) {
    if (!(node instanceof Filter || node instanceof Join)
        || node.inputs().stream().anyMatch(input -> facts.of(input).maxRows() == 0)) {
      return List.of();
    }
    Expr condition = node.expressions().get(0);
    List<Expr> conjuncts = Exprs.conjuncts(condition);
    if (conjuncts.isEmpty() || facts.of(meeting(node, condition)).maxRows() > 0) {
      return List.of();
    }
    List<Expr> causes =
        conjuncts.size() > MAX_TRIED
            ? List.of()
            : Lists.filter(conjuncts, each -> facts.of(meeting(node, each)).maxRows() == 0);
    // A condition of constants alone, such as 1 = 0 or one on a parameter, is meant as a switch.
    if (causes.stream().anyMatch(cause -> Plans.columnsOf(cause).isEmpty())) {
      return List.of();
    }
    Expr cause = causes.isEmpty() ? condition : causes.get(0);
    return List.of(
        new Warning(
            "never_true",
            cause
                + " is never true here, so no row "
                + (node instanceof Join ? "matches" : "passes"),
            Warnings.position(cause)));
  }

  /** The rows, or pairs of rows, of a node's inputs that meet a condition. */
  private static Rel meeting(Rel node, Expr condition) {
    List<Rel> inputs = node.inputs();
    if (node instanceof Filter) {
      return condition.equals(((Filter) node).condition())
          ? node
          : new Filter(inputs.get(0), condition);
    }
    Join join = (Join) node;
    return join.kind() == Join.Kind.INNER && condition.equals(join.condition())
        ? join
        : Join.of(Join.Kind.SEMI, join.left(), join.right(), condition);
  }
}
