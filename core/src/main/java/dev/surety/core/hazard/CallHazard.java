package dev.surety.core.hazard;

import dev.surety.core.facts.Facts;
import dev.surety.core.facts.RelationFacts;
import dev.surety.core.function.Catalogue;
import dev.surety.core.function.Fault;
import dev.surety.core.function.Rule;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Case;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.PlanRewriter;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Recursion;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Type;
import dev.surety.core.refute.Effort;
import dev.surety.core.refute.Refuter;
import dev.surety.core.refute.Seed;
import dev.surety.core.result.Counterexample;
import dev.surety.core.witness.Obligation;
import dev.surety.core.witness.Questions;
import java.util.List;
import java.util.Optional;

/** A fault of a call or cast. */
public final class CallHazard extends Hazard {
  private final Expr expr;
  private final Rel input;
  private final Rule rule;
  private final Fault fault;
  private final Reach reach;

  CallHazard(Expr expr, Rel input, Rule rule, Fault fault, Reach reach) {
    super(fault.kind(), expr.position());
    this.expr = expr;
    this.input = input;
    this.rule = rule;
    this.fault = fault;
    this.reach = reach;
  }

  @Override
  public Expr culprit() {
    return expr;
  }

  @Override
  public Optional<Expr> condition() {
    return fault.condition();
  }

  /** The call or cast with its aggregates spelled out, to be printed. */
  public Expr spelled() {
    return Spelling.of(expr, input);
  }

  @Override
  public String text() {
    return expr instanceof Cast
        ? "CAST(" + spelled().operands().get(0) + " AS " + expr.type() + ")"
        : spelled().toString();
  }

  @Override
  public Type type() {
    return expr.type();
  }

  @Override
  public List<Expr> operands() {
    return expr.operands();
  }

  @Override
  public Rel context() {
    return reach.possible();
  }

  @Override
  public boolean isRuledOut(Facts facts) {
    RelationFacts rows = facts.of(context());
    return rows.maxRows() == 0
        || !Catalogue.isPossible(rule, fault, Lists.map(operands(), rows::values));
  }

  @Override
  public Optional<Obligation> obligation(Questions questions) {
    return Optional.of(questions.neverRaises(context(), expr, fault));
  }

  @Override
  public Optional<Counterexample> refute(Refuter refuter, List<Seed> seeds, Effort effort) {
    Optional<Expr> condition = condition();
    return reach.search(
        rows ->
            condition.isPresent()
                ? refuter.reaching(
                    new Filter(defused(rows, condition.get()), condition.get()), seeds, effort)
                : refuter.raising(
                    new Project(rows, List.of(Assignment.named("value", expr))), seeds, effort));
  }

  /**
   * In a recursion, the rows that reach a call are themselves computed by it, and must not raise.
   */
  private Rel defused(Rel rows, Expr raises) {
    if (Plans.nodes(rows).stream().noneMatch(Recursion.class::isInstance)) {
      return rows;
    }
    return new PlanRewriter() {
      @Override
      protected Expr expression(Expr original, Expr rewritten) {
        return original.equals(expr)
            ? Case.of(raises, Literal.nullOf(expr.type()), rewritten)
            : rewritten;
      }
    }.rewrite(rows);
  }
}
