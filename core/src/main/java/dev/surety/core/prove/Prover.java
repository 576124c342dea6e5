package dev.surety.core.prove;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Deterministic;
import dev.surety.core.contract.Knowledge;
import dev.surety.core.contract.RowCondition;
import dev.surety.core.facts.Facts;
import dev.surety.core.hazard.Hazard;
import dev.surety.core.hazard.Tie;
import dev.surety.core.hazard.Ties;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.smt.Budget;
import dev.surety.core.smt.Solver;
import dev.surety.core.witness.Obligation;
import dev.surety.core.witness.Questions;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Proves things under one set of premises. */
final class Prover {
  private final Premises premises;
  private final Solver solver;
  private final Facts facts;
  private final Budget budget;
  private final Questions questions;

  Prover(Premises premises, Solver solver) {
    this(premises, solver, table -> null);
  }

  /**
   * {@code earlier} gives an analysis, under no stronger premises, whose facts of a table will do.
   */
  Prover(Premises premises, Solver solver, Function<Table, Facts> earlier) {
    this(premises, solver, new Facts(premises, earlier), Budget.FULL);
  }

  private Prover(Premises premises, Solver solver, Facts facts, Budget budget) {
    this.premises = premises;
    this.solver = solver;
    this.facts = facts;
    this.budget = budget;
    this.questions = new Questions(premises, facts, budget);
  }

  /** This prover for hints and warnings, which gives up sooner. */
  Prover quick() {
    return new Prover(premises, solver, facts, Budget.SMALL);
  }

  Prover assuming(Preconditions more) {
    Preconditions news =
        more.filter(
            (table, clause) ->
                premises.further().on(table).stream()
                    .noneMatch(known -> known.statement().equals(clause.statement())));
    return news.isEmpty() ? this : under(premises.assuming(news), news.tables()::contains);
  }

  /** A prover that takes upstream models to be safe. */
  Prover trustingUpstream() {
    return under(
        premises.asWritten(),
        table -> {
          Upstream model = premises.model(table);
          return model != null && model.plan() != model.trustedPlan();
        });
  }

  private Prover under(Premises other, Predicate<Table> changed) {
    Predicate<Table> stale = other.restsOn(changed);
    return new Prover(
        other, solver, new Facts(other, table -> stale.test(table) ? null : facts), budget);
  }

  Premises premises() {
    return premises;
  }

  Knowledge knowledge() {
    return premises;
  }

  Facts facts() {
    return facts;
  }

  /** That a clause holds of a plan, whose columns match the subject's by position. */
  Claim holds(Clause clause, Table subject, Rel plan) {
    if (clause instanceof Deterministic) {
      List<Tie> ties = Ties.withUpstream(plan, facts, premises);
      List<Tie> open = Lists.filter(ties, tie -> !tie.isSettled(facts));
      boolean askable = open.stream().allMatch(tie -> tie.rows() != null);
      return new Claim(
          solver,
          questions,
          open.isEmpty(),
          asked ->
              askable
                  ? List.of(
                      Lists.map(
                          asked.trustsFacts() ? open : ties,
                          tie -> tie.obligation(asked).orElseThrow()))
                  : List.of());
    }
    return new Claim(
        solver,
        questions,
        facts.proves(clause, subject, plan),
        asked ->
            asked.clause(
                asked.trustsFacts() ? withoutProvedParts(clause, subject, plan) : clause,
                subject,
                plan));
  }

  private Clause withoutProvedParts(Clause clause, Table subject, Rel plan) {
    if (!(clause instanceof RowCondition)) {
      return clause;
    }
    Function<Expr, Clause> part =
        condition -> new RowCondition(clause.text(), clause.where(), condition);
    List<Expr> parts = Exprs.conjuncts(((RowCondition) clause).condition());
    List<Expr> rest =
        parts.size() < 2
            ? parts
            : Lists.filter(parts, each -> !facts.proves(part.apply(each), subject, plan));
    return rest.isEmpty() ? clause : part.apply(Exprs.and(rest));
  }

  /** The ties of a plan and its upstream models that the facts do not settle. */
  List<Tie> openTies(Rel plan) {
    return Lists.filter(Ties.withUpstream(plan, facts, premises), tie -> !tie.isSettled(facts));
  }

  Claim neverRaises(Hazard hazard) {
    return claim(hazard.isRuledOut(facts), hazard::obligation);
  }

  Claim isHarmless(Tie tie) {
    return claim(tie.isSettled(facts), tie::obligation);
  }

  Claim isUnique(Rel plan, List<Expr> key) {
    return claim(
        facts.of(plan).isKey(key), asked -> Optional.of(asked.determines(plan, key, null)));
  }

  Claim isEmpty(Rel plan) {
    return claim(facts.of(plan).maxRows() == 0, asked -> Optional.of(asked.empty(plan)));
  }

  /** Whether no row of a table can meet what is assumed of it. */
  boolean isUnsatisfiable(Table table) {
    boolean plain =
        premises.definition(table) == null
            && premises.assumed(table).stream().allMatch(PlainClauses::isPlain);
    return claim(
            facts.ofTable(table).maxRows() == 0,
            asked -> plain ? Optional.empty() : Optional.of(asked.unsatisfiable(table)))
        .isProved();
  }

  private Claim claim(boolean byFacts, Function<Questions, Optional<Obligation>> obligation) {
    return new Claim(
        solver,
        questions,
        byFacts,
        asked -> obligation.apply(asked).map(only -> List.of(List.of(only))).orElse(List.of()));
  }
}
