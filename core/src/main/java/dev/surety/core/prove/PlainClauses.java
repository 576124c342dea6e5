package dev.surety.core.prove;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.MaxRows;
import dev.surety.core.contract.RowCondition;
import dev.surety.core.contract.Unique;
import dev.surety.core.function.Catalogue;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Plans;
import java.util.Set;

/** Clauses that the facts capture whole, so that the solver could learn nothing more from them. */
final class PlainClauses {
  private static final Set<String> BOUNDS = Set.of("=", "<", "<=", ">", ">=", "in");

  private PlainClauses() {}

  /** A key, a limit on rows, or bounds on single columns. */
  static boolean isPlain(Clause clause) {
    if (!(clause instanceof RowCondition)) {
      return (clause instanceof Unique || clause instanceof MaxRows)
          && clause.operands().stream().allMatch(key -> key instanceof Column)
          && isPlain(clause.where());
    }
    Expr condition = ((RowCondition) clause).condition();
    Set<Column> columns = Plans.columnsOf(condition);
    boolean skipsOnlyNull =
        columns.size() == 1 && clause.where().equals(Exprs.isNotNull(columns.iterator().next()));
    return isPlain(condition) && (skipsOnlyNull || clause.where().equals(Literal.TRUE));
  }

  /** Whether a condition only bounds single columns by constants. */
  static boolean isPlain(Expr condition) {
    return Exprs.conjuncts(condition).stream().allMatch(PlainClauses::isBound);
  }

  private static boolean isBound(Expr test) {
    if (Exprs.isCall(Exprs.not(test), "is_null")) {
      return Exprs.not(test).operands().get(0) instanceof Column;
    }
    if (!(test instanceof Call) || !BOUNDS.contains(((Call) test).name())) {
      return false;
    }
    Expr subject = test.operands().get(0);
    Expr column =
        subject instanceof Cast && subject.type().isExact() && !Catalogue.canRaise(subject)
            ? subject.operands().get(0)
            : subject;
    boolean ordered =
        subject.type().hasRange() || Exprs.isCall(test, "=") || Exprs.isCall(test, "in");
    return column instanceof Column
        && ordered
        && test.operands().stream().skip(1).allMatch(operand -> operand instanceof Literal);
  }
}
