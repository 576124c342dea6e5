package dev.surety.core.refute;

import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Case;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.PlanRewriter;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Subquery;
import dev.surety.core.plan.Type;
import dev.surety.core.rewrite.RaiseOnFaults;
import java.util.List;

/** A note that a plan leaves on a world, instead of ending a run that other worlds share. */
enum Mark {
  /** The world is of no use: it raises where it must not, or makes too many rows. */
  DROP,
  /** The world raises where that is what is sought. */
  FAULT;

  /** A call that leaves this mark and is TRUE. It names no world until it is {@link #moved}. */
  Expr call() {
    return call(ordinal(), Literal.nullOf(Type.INTEGER));
  }

  /** A call of {@link Replay#MARK}. */
  static Expr call(int kind, Expr value) {
    return Call.of(Replay.MARK, Type.BOOLEAN, Literal.of(Type.INTEGER, kind), value);
  }

  /** {@code value}, but where the condition is TRUE this mark and NULL. */
  Expr unless(Expr condition, Expr value) {
    return Case.of(Case.of(condition, call(), Literal.FALSE), Literal.nullOf(value.type()), value);
  }

  /** If the expression leaves a mark, the same for another world; else the expression itself. */
  static Expr moved(Expr expr, Expr world) {
    return Exprs.isCall(expr, Replay.MARK)
        ? expr.withOperands(List.of(expr.operands().get(0), world))
        : expr;
  }

  /**
   * The plan, leaving this mark wherever the reference semantics raise. It can still raise on a
   * fault that has no explicit condition.
   */
  Rel onFaults(Rel plan) {
    return onErrors(RaiseOnFaults.apply(plan));
  }

  /** The plan, leaving this mark where it calls {@code error} or a subquery has two rows. */
  Rel onErrors(Rel plan) {
    return new PlanRewriter() {
      @Override
      protected Expr expression(Expr original, Expr expr) {
        if (Exprs.isCall(expr, "error")) {
          return expr.type().equals(Type.BOOLEAN)
              ? call()
              : unless(Literal.TRUE, Literal.nullOf(expr.type()));
        }
        return expr instanceof Subquery ? onSecondRow((Subquery) expr) : expr;
      }
    }.rewrite(plan);
  }

  private Expr onSecondRow(Subquery subquery) {
    if (subquery.kind() != Subquery.Kind.SCALAR || isOneRow(subquery.plan())) {
      return subquery;
    }
    Column value = subquery.plan().columns().get(0);
    AggregateCall first = AggregateCall.of(value.fresh(), "first", value);
    AggregateCall count = AggregateCall.of(new Column("count", Type.BIGINT), "count_star");
    Expr several = Exprs.compare(">", count.output(), Literal.of(Type.BIGINT, 1));
    return subquery.withPlan(
        new Project(
            new Aggregate(subquery.plan(), List.of(), List.of(first, count)),
            List.of(Assignment.named("value", unless(several, first.output())))));
  }

  private static boolean isOneRow(Rel plan) {
    return plan instanceof Project
        ? isOneRow(((Project) plan).input())
        : plan instanceof Aggregate && ((Aggregate) plan).keys().isEmpty();
  }
}
