package dev.surety.core.advise;

import dev.surety.core.facts.Facts;
import dev.surety.core.facts.RelationFacts;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Subquery;
import dev.surety.core.result.Warning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** NOT IN over values among which there may be a NULL, which keeps it from ever being TRUE. */
final class NotInNullable {
  private static final String CODE = "not_in_nullable";

  private NotInNullable() {}

  static List<Warning> at(Rel node, Facts facts) {
    List<Warning> found = new ArrayList<>();
    for (Expr expr : node.expressions()) {
      Plans.forEachExpr(
          expr,
          each -> {
            if (Exprs.isCall(each, "not")) {
              negated(each.operands().get(0), node, facts).ifPresent(found::add);
            }
          });
    }
    return found;
  }

  private static Optional<Warning> negated(Expr test, Rel node, Facts facts) {
    if (Exprs.isCall(test, "in")
        && test.operands().stream().skip(1).anyMatch(NotInNullable::isNull)) {
      return Optional.of(
          new Warning(
              CODE,
              "NOT IN is never true, because its list holds a NULL",
              Warnings.position(test)));
    }
    if (!(test instanceof Subquery) || !((Subquery) test).comparison().equals("=")) {
      return Optional.empty();
    }
    Rel plan = ((Subquery) test).plan();
    RelationFacts rows =
        node.inputs().size() == 1 ? facts.of(node.inputs().get(0)).nested(plan) : facts.of(plan);
    return plan.columns().stream()
        .filter(column -> rows.values(column).mayBeNull())
        .findFirst()
        .map(
            column ->
                new Warning(
                    CODE,
                    column
                        + " may be NULL, and one NULL in the subquery keeps NOT IN from being true;"
                        + " leave out the NULLs or use NOT EXISTS",
                    Warnings.position(test)));
  }

  private static boolean isNull(Expr expr) {
    return expr instanceof Cast
        ? isNull(((Cast) expr).operand())
        : expr instanceof Literal && ((Literal) expr).isNull();
  }
}
