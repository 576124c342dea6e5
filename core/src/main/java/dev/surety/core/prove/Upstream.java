package dev.surety.core.prove;

import dev.surety.core.contract.Clause;
import dev.surety.core.facts.Facts;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import java.util.List;
import javax.annotation.Nullable;

/** What the models below may rely on about a model that has been verified. */
final class Upstream {
  @Nullable private final Rel plan;
  @Nullable private final Rel trustedPlan;
  private final List<Clause> ensures;
  private final Preconditions preconditions;
  private final Preconditions pending;
  private final List<Table> inputs;
  private final List<String> assumptions;
  @Nullable private final String doubt;
  @Nullable private final Facts facts;

  Upstream(
      @Nullable Rel plan,
      @Nullable Rel trustedPlan,
      List<Clause> ensures,
      Preconditions preconditions,
      Preconditions pending,
      List<Table> inputs,
      List<String> assumptions,
      @Nullable String doubt,
      @Nullable Facts facts) {
    this.plan = plan;
    this.trustedPlan = trustedPlan;
    this.ensures = List.copyOf(ensures);
    this.preconditions = preconditions;
    this.pending = pending;
    this.inputs = List.copyOf(inputs);
    this.assumptions = List.copyOf(assumptions);
    this.doubt = doubt;
    this.facts = facts;
  }

  /** The same without the analysis, which belongs to one thread. */
  Upstream withoutFacts() {
    return new Upstream(
        plan, trustedPlan, ensures, preconditions, pending, inputs, assumptions, doubt, null);
  }

  /** Its plan as written, or null if it is opaque. */
  @Nullable
  Rel plan() {
    return plan;
  }

  /** The same, with an unknown value for whatever is not proved safe. */
  @Nullable
  Rel trustedPlan() {
    return trustedPlan;
  }

  /** The clauses that are proved, or checked on every run. */
  List<Clause> ensures() {
    return ensures;
  }

  /** What every run of it checks, beyond the sources' own clauses. */
  Preconditions preconditions() {
    return preconditions;
  }

  /** The needs, its own and those upstream, that would make it trusted and are not assumed. */
  Preconditions pending() {
    return pending;
  }

  List<Table> inputs() {
    return inputs;
  }

  List<String> assumptions() {
    return assumptions;
  }

  /** The name of a model, itself or above it, whose safety is neither proved nor checked. */
  @Nullable
  String doubt() {
    return doubt;
  }

  /** The analysis that has its facts. */
  @Nullable
  Facts facts() {
    return facts;
  }
}
