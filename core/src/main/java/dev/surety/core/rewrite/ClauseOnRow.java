package dev.surety.core.rewrite;

import dev.surety.core.contract.Clause;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Table;
import java.util.List;
import java.util.Map;

/** What a clause says of one row by itself, in expressions that never raise. */
final class ClauseOnRow {
  private static final FaultTests FAULTS =
      new FaultTests((expr, fault) -> true, (expr, fault) -> Literal.TRUE);

  private final Map<Column, Column> renaming;
  private final Expr where;
  private final Expr whereFails;
  private final Expr operandFails;

  /** For a row that has the columns of {@code subject}, by position, in {@code row}. */
  ClauseOnRow(Clause clause, Table subject, List<Column> row) {
    this.renaming = Plans.pair(subject.columns(), row);
    this.where = rename(clause.where());
    this.whereFails = FAULTS.of(List.of(where));
    this.operandFails = FAULTS.of(Lists.map(clause.operands(), this::rename));
  }

  /** {@code expr}, or NULL where it would raise. */
  static Expr orNull(Expr expr) {
    return FaultTests.nullIf(FAULTS.of(List.of(expr)), expr);
  }

  /** An operand of the clause on this row, or NULL where it would raise. */
  Expr value(Expr operand) {
    return orNull(rename(operand));
  }

  /** Whether the clause speaks of the row, can be evaluated on it, and {@code also} is TRUE. */
  Expr counts(Expr also) {
    return decide(Literal.FALSE, also);
  }

  /** Whether the clause cannot be evaluated on the row, or speaks of it and {@code bad} is TRUE. */
  Expr breaks(Expr bad) {
    return decide(Literal.TRUE, bad);
  }

  private Expr decide(Expr onFault, Expr condition) {
    Expr inScope = FaultTests.unless(operandFails, onFault, rename(condition));
    Expr scoped =
        inScope.equals(Literal.FALSE) ? inScope : FaultTests.unless(where, inScope, Literal.FALSE);
    return FaultTests.unless(whereFails, onFault, scoped);
  }

  private Expr rename(Expr expr) {
    return Plans.substitute(expr, renaming);
  }
}
