package dev.surety.core.hazard;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.facts.Facts;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Project;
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

/** A fault of an aggregate or window function, such as a sum that overflows. */
public final class AggregateHazard extends Hazard {
  private final AggregateCall call;
  private final Rel node;
  private final Rel asWritten;

  /**
   * {@code node} holds the call, over all rows that may reach it; {@code asWritten} over those that
   * do.
   */
  AggregateHazard(FaultKind kind, AggregateCall call, Rel node, Rel asWritten) {
    super(kind, call.position());
    this.call = call;
    this.node = node;
    this.asWritten = asWritten;
  }

  @Override
  public AggregateCall culprit() {
    return call;
  }

  @Override
  public String text() {
    return Spelling.of(call, context());
  }

  @Override
  public Type type() {
    return call.output().type();
  }

  @Override
  public List<Expr> operands() {
    return call.arguments();
  }

  @Override
  public Rel context() {
    return node.inputs().get(0);
  }

  @Override
  public boolean isRuledOut(Facts facts) {
    return facts.possibleFault(node, call).isEmpty();
  }

  @Override
  public Optional<Obligation> obligation(Questions questions) {
    return Optional.empty();
  }

  @Override
  public Optional<Counterexample> refute(Refuter refuter, List<Seed> seeds, Effort effort) {
    return refuter.raising(
        new Project(asWritten, List.of(Assignment.keep(call.output()))), seeds, effort);
  }
}
