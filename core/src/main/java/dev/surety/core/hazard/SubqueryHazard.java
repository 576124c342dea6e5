package dev.surety.core.hazard;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.facts.Facts;
import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Subquery;
import dev.surety.core.plan.Type;
import dev.surety.core.refute.Effort;
import dev.surety.core.refute.Refuter;
import dev.surety.core.refute.Seed;
import dev.surety.core.result.Counterexample;
import dev.surety.core.witness.Obligation;
import dev.surety.core.witness.Questions;
import java.util.List;
import java.util.Optional;

/** A scalar subquery that may have more than one row. */
public final class SubqueryHazard extends Hazard {
  private final Subquery subquery;
  private final Reach reach;

  SubqueryHazard(Subquery subquery, Reach reach) {
    super(FaultKind.TOO_MANY_ROWS, subquery.position());
    this.subquery = subquery;
    this.reach = reach;
  }

  @Override
  public Subquery culprit() {
    return subquery;
  }

  @Override
  public String text() {
    return "(SELECT " + subquery.plan().columns().get(0) + " ...)";
  }

  @Override
  public Type type() {
    return subquery.type();
  }

  @Override
  public List<Expr> operands() {
    return List.of();
  }

  @Override
  public Rel context() {
    return reach.possible();
  }

  @Override
  public boolean isRuledOut(Facts facts) {
    return facts.of(subquery.plan()).maxRows() <= 1;
  }

  @Override
  public Optional<Obligation> obligation(Questions questions) {
    return Optional.of(questions.empty(withTwoRows(context())));
  }

  @Override
  public Optional<Counterexample> refute(Refuter refuter, List<Seed> seeds, Effort effort) {
    return reach.search(rows -> refuter.reaching(withTwoRows(rows), seeds, effort));
  }

  private Rel withTwoRows(Rel rows) {
    Rel counted =
        new Aggregate(
            subquery.plan(),
            List.of(),
            List.of(AggregateCall.of(new Column("count", Type.BIGINT), "count_star")));
    Expr count = new Subquery(Subquery.Kind.SCALAR, counted, List.of(), "", Expr.NOWHERE);
    return new Filter(rows, Exprs.compare(">", count, Literal.of(Type.BIGINT, 1)));
  }
}
