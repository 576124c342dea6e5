package dev.surety.core.facts;

import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The expressions that are equal to each other, or NULL together, on every row. */
final class Equalities {
  private final RowFacts row;
  private final Map<Expr, Expr> parents = new HashMap<>();
  private final List<Dependency> dependencies = new ArrayList<>();

  Equalities(RowFacts row) {
    this.row = row;
    row.sets.forEach(
        (expr, set) -> {
          if (Terms.isEquality(expr) && Sets.isTrue(set)) {
            link(expr.operands().get(0), expr.operands().get(1));
            expr.operands().forEach(this::linkToChoice);
          }
        });
  }

  /** Each equality, as a dependency in either direction. */
  List<Dependency> dependencies() {
    return dependencies;
  }

  boolean areEqual(Expr first, Expr second) {
    if (find(first).equals(find(second))) {
      return Terms.isStable(first);
    }
    if (first instanceof Cast && second instanceof Cast) {
      Expr operand = ((Cast) first).operand();
      if (operand.type().equalMeansIdentical()
          && first.equals(second.withOperands(List.of(operand)))
          && areEqual(operand, ((Cast) second).operand())) {
        return true;
      }
    }
    Literal constant = row.values(first).single();
    return constant != null && constant.equals(row.values(second).single());
  }

  /** Links a COALESCE to the operand that it always chooses, if there is one. */
  private void linkToChoice(Expr expr) {
    if (!Exprs.isCall(expr, "coalesce")) {
      return;
    }
    List<Expr> live =
        Lists.filter(expr.operands(), each -> !row.holds(List.of(Exprs.isNull(each))));
    if (live.size() == 1 || (!live.isEmpty() && !row.values(live.get(0)).mayBeNull())) {
      link(expr, live.get(0));
    }
  }

  private void link(Expr first, Expr second) {
    dependencies.add(Dependency.of(List.of(first), second));
    dependencies.add(Dependency.of(List.of(second), first));
    Expr firstRoot = find(first);
    Expr secondRoot = find(second);
    if (!firstRoot.equals(secondRoot)) {
      parents.put(firstRoot, secondRoot);
    }
  }

  private Expr find(Expr expr) {
    Expr current = expr;
    for (Expr parent = parents.get(current); parent != null; parent = parents.get(current)) {
      parents.put(current, parents.getOrDefault(parent, parent));
      current = parent;
    }
    return current;
  }
}
