package dev.surety.core.refute;

import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Case;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Subquery;
import dev.surety.core.plan.Type;
import java.util.List;

/** {@code (a, b) IN (SELECT ...)}, which DuckDB cannot correlate, in a form that it can. */
final class RowMembership {
  private static final Literal NO = Literal.of(Type.INTEGER, 0);
  private static final Literal MAYBE = Literal.of(Type.INTEGER, 1);
  private static final Literal YES = Literal.of(Type.INTEGER, 2);

  private RowMembership() {}

  /** The best answer that any row of the subquery gives. */
  static Subquery asScalar(Subquery in) {
    Expr matches =
        Exprs.and(
            Lists.zip(
                in.operands(),
                in.plan().columns(),
                (operand, column) -> Exprs.compare(in.comparison(), operand, column)));
    Assignment answer =
        Assignment.named(
            "answer", Case.of(matches, YES, Case.of(Exprs.isNull(matches), MAYBE, NO)));
    Column best = new Column("best", Type.INTEGER);
    Rel total =
        new Aggregate(
            new Project(in.plan(), List.of(answer)),
            List.of(),
            List.of(AggregateCall.of(best, "max", answer.column())));
    Expr truth =
        Case.of(
            Exprs.compare("=", best, MAYBE),
            Literal.nullOf(Type.BOOLEAN),
            Exprs.notDistinct(best, YES));
    return new Subquery(
        Subquery.Kind.SCALAR,
        new Project(total, List.of(Assignment.named("value", truth))),
        List.of(),
        "",
        in.position());
  }
}
