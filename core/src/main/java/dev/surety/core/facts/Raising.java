package dev.surety.core.facts;

import dev.surety.core.function.Catalogue;
import dev.surety.core.function.Rule;
import dev.surety.core.plan.Case;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Subquery;
import dev.surety.core.value.ValueSet;
import java.util.List;

/** Whether evaluating an expression can raise. */
final class Raising {
  private Raising() {}

  static boolean isPossible(Expr expr, Narrowing row) {
    if (row.isImpossible() || expr instanceof Column || row.recorded(expr) != null) {
      return false;
    }
    if (expr instanceof Subquery || Catalogue.isUnknown(expr)) {
      return true;
    }
    if (expr instanceof Case) {
      return inCase((Case) expr, row);
    }
    if (expr.operands().stream().anyMatch(operand -> isPossible(operand, row))) {
      return true;
    }
    Rule rule = Catalogue.rule(expr);
    if (rule.faults().isEmpty()) {
      return false;
    }
    List<ValueSet> operands = Lists.map(expr.operands(), row::values);
    return rule.faults().stream().anyMatch(fault -> Catalogue.isPossible(rule, fault, operands));
  }

  private static boolean inCase(Case expr, Narrowing row) {
    if (expr.operands().stream().anyMatch(operand -> hasRaisingConstant(operand, row))) {
      return true;
    }
    Narrowing rest = row.fork();
    for (int i = 0; i < expr.conditions().size(); i++) {
      Expr condition = expr.conditions().get(i);
      Narrowing taken = rest.fork();
      taken.assume(condition, Sets.TRUE);
      if (isPossible(condition, rest) || isPossible(expr.results().get(i), taken)) {
        return true;
      }
      rest.assume(condition, Sets.NOT_TRUE);
    }
    return isPossible(expr.otherwise(), rest);
  }

  /** CASE guards neither a constant nor a subquery. */
  private static boolean hasRaisingConstant(Expr expr, Narrowing row) {
    if (expr instanceof Subquery) {
      return true;
    }
    if (expr instanceof Case || Terms.reads(expr, column -> true)) {
      return expr.operands().stream().anyMatch(operand -> hasRaisingConstant(operand, row));
    }
    return isPossible(expr, row);
  }
}
