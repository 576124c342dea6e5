package dev.surety.core.prove;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.FaultKind;
import dev.surety.core.contract.Knowledge;
import dev.surety.core.hazard.Hazard;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Spares the solver the hazards on which it could not do better than the facts. A wrong guess costs
 * only a precondition that was not needed.
 */
final class Tightness {
  private Tightness() {}

  private static boolean isColumn(Expr expr) {
    return expr instanceof Column || (expr instanceof Cast && isColumn(expr.operands().get(0)));
  }

  /**
   * Whether the operands are made of different columns that nothing but plain bounds constrains.
   */
  static boolean factsAreExact(Hazard hazard, Lineage lineage, Knowledge knowledge) {
    List<Column> read = new ArrayList<>();
    boolean plainDivisor =
        hazard.kind() == FaultKind.DIVISION_BY_ZERO && isColumn(hazard.operands().get(1));
    (plainDivisor ? hazard.operands().subList(1, 2) : hazard.operands())
        .forEach(
            operand ->
                Plans.forEachExpr(
                    operand,
                    each -> {
                      if (each instanceof Column) {
                        read.add((Column) each);
                      }
                    }));
    List<Lineage.Leaf> leaves = Lists.flatMap(read, lineage::leaves);
    Set<Column> columns = new HashSet<>(Lists.map(leaves, Lineage.Leaf::column));
    if ((hazard.kind() != FaultKind.OVERFLOW && !plainDivisor) || columns.size() < leaves.size()) {
      return false;
    }
    for (Lineage.Leaf leaf : leaves) {
      for (Clause clause : knowledge.assumed(leaf.table())) {
        boolean mentions =
            Lists.flatMap(clause.operands(), Plans::columnsOf).contains(leaf.column());
        if (mentions && !PlainClauses.isPlain(clause)) {
          return false;
        }
      }
    }
    for (Rel node : Plans.nodes(hazard.context())) {
      List<Expr> tests =
          node instanceof Filter || node instanceof Join
              ? Exprs.conjuncts(node.expressions().get(0))
              : List.of();
      for (Expr test : Lists.filter(tests, each -> !PlainClauses.isPlain(each))) {
        if (Lists.flatMap(Plans.columnsOf(test), lineage::leaves).stream()
            .anyMatch(leaf -> columns.contains(leaf.column()))) {
          return false;
        }
      }
    }
    return true;
  }
}
