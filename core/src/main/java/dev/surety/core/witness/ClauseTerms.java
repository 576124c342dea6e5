package dev.surety.core.witness;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Disjoint;
import dev.surety.core.contract.References;
import dev.surety.core.contract.RowCondition;
import dev.surety.core.function.ExprEncoder;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Symbolic;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The meaning of a clause in terms of its rows: the same whether it is assumed or to be proved. */
final class ClauseTerms {
  private final Clause clause;
  private final Function<Row, ExprEncoder> on;

  /** {@code on} evaluates the clause's expressions on a row of its subject. */
  ClauseTerms(Clause clause, Function<Row, ExprEncoder> on) {
    this.clause = clause;
    this.on = on;
  }

  /** That the row exists and the clause speaks of it. */
  Term applies(Row row) {
    return row.exists().and(on.apply(row).value(clause.where()).isTrue());
  }

  /** That this one row breaks the clause, if only because it cannot be evaluated. */
  Term breaksAlone(Row row) {
    ExprEncoder encoder = on.apply(row);
    Term broken = Term.any(Lists.map(clause.operands(), encoder::raises));
    if (clause instanceof RowCondition) {
      broken = broken.or(encoder.value(((RowCondition) clause).condition()).isTrue().not());
    } else if (clause instanceof Disjoint) {
      broken = broken.or(encoder.value(((Disjoint) clause).low()).isNull());
    }
    return row.exists().and(encoder.raises(clause.where())).or(applies(row).and(broken));
  }

  /** That they are two rows that the clause speaks of, with equal keys. */
  Term collide(List<Expr> key, Row first, Row second) {
    if (first == second) {
      return Term.FALSE;
    }
    return Term.all(
        applies(first),
        applies(second),
        first.isSameRow(second).not(),
        Term.all(
            Lists.map(
                key, expr -> on.apply(first).value(expr).sameAs(on.apply(second).value(expr)))));
  }

  /** That two rows with equal keys have ranges that share a point: each starts before both end. */
  Term overlap(Disjoint disjoint, Row first, Row second) {
    List<Term> conditions = new ArrayList<>(List.of(collide(disjoint.key(), first, second)));
    for (Row starting : List.of(first, second)) {
      for (Row ending : List.of(first, second)) {
        Symbolic end = on.apply(ending).value(disjoint.high());
        conditions.add(
            end.isNull().or(on.apply(starting).value(disjoint.low()).value().lt(end.value())));
      }
    }
    return Term.all(conditions);
  }

  Term needsParent(Row row) {
    return applies(row)
        .and(Term.all(Lists.map(clause.operands(), expr -> on.apply(row).value(expr).isPresent())));
  }

  Term isParent(References references, ExprEncoder parent, Row row) {
    return Term.all(
        Lists.zip(
            references.targetKey(),
            references.key(),
            (theirs, ours) ->
                parent
                    .value(theirs)
                    .sameAs(on.apply(row).value(ours))
                    .and(parent.raises(theirs).not())));
  }
}
