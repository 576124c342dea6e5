package dev.surety.duckdb.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.function.Catalogue;
import dev.surety.core.function.Fault;
import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.function.number.Rounding;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Answer;
import dev.surety.core.smt.Arithmetic;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TextTheory;
import dev.surety.core.value.TypeTerms;
import dev.surety.core.value.ValueSet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks a rule's terms and axioms against what DuckDB did, and against its own transfer rule. */
final class EncodingChecks {
  /** Several trials share a formula, so that the axioms between them are tried too. */
  private static final int TRIALS_PER_FORMULA = 6;

  private final String name;
  private final Expr expr;
  private final RandomSets sets;

  EncodingChecks(String name, Expr expr, RandomSets sets) {
    this.name = name;
    this.expr = expr;
    this.sets = sets;
  }

  void run(boolean exact) {
    for (int round = 0; round < Conformance.EFFORT; round++) {
      List<Trial> scattered =
          Stream.generate(sets::trial).limit(TRIALS_PER_FORMULA).collect(Collectors.toList());
      admits(sets.neighbours(TRIALS_PER_FORMULA), sets::operandsAround, exact);
      admits(
          scattered,
          trial -> sets.operandsAround(scattered.indexOf(trial) % 2 == 0 ? trial : sets.trial()),
          exact);
      if (exact) {
        provesTransfer(sets.operandsAround(sets.trial()));
      }
    }
  }

  /** The axioms hold of the true outcomes, whether the hints are right or wrong. */
  private void admits(List<Trial> trials, Function<Trial, List<ValueSet>> hints, boolean exact) {
    Formula formula = new Formula();
    List<Term> operands = new ArrayList<>();
    List<Term> outcomes = new ArrayList<>();
    for (Trial trial : trials) {
      Site site = site(formula, hints.apply(trial), operands.size());
      operands.add(
          Term.all(
              Lists.zip(
                  site.operands(),
                  trial.operands,
                  (operand, value) -> operand.sameAs(TypeTerms.constant(formula, value)))));
      outcomes.add(outcome(site, trial));
    }
    Term given = Term.all(operands);
    Term observed = Term.all(outcomes);
    assertThat(status(formula, given.and(observed)))
        .as("the encoding of %s admits %s", name, trials)
        .isNotEqualTo(Answer.Status.UNSATISFIABLE);
    if (exact) {
      assertThat(status(formula, given.and(observed.not())))
          .as("the encoding of %s admits only %s", name, trials)
          .isEqualTo(Answer.Status.UNSATISFIABLE);
    }
  }

  private Term outcome(Site site, Trial trial) {
    List<Term> parts = new ArrayList<>(List.of(site.anyFault().eq(Term.of(trial.raises))));
    List<Fault> faults = Catalogue.faults(expr);
    for (int i = 0; i < faults.size(); i++) {
      Boolean held = trial.conditions.get(i);
      if (held != null) {
        parts.add(site.raises(faults.get(i)).eq(Term.of(held)));
      }
    }
    Symbolic result = site.encode();
    if (!trial.raises && expr.type().is(Type.Kind.OTHER)) {
      parts.add(result.isNull().eq(Term.of(trial.value().isNull())));
    } else if (!trial.raises) {
      Symbolic truth = TypeTerms.constant(site.formula(), trial.value());
      // A comparison brings axioms of its own.
      Rounding.compare(site.formula(), result, truth);
      parts.add(result.sameAs(truth));
    }
    return Term.all(parts);
  }

  /** No operands in the sets give a result outside their transfer, or a fault that is ruled out. */
  private void provesTransfer(List<ValueSet> operands) {
    Formula formula = new Formula();
    Site site = site(formula, Lists.map(operands, set -> ValueSet.any(set.type())), 0);
    Rule rule = Catalogue.rule(expr);
    for (Symbolic operand : site.operands()) {
      if (operand.type().is(Type.Kind.VARCHAR)) {
        // Asking for a length states its upper bound, which a choice among texts inherits.
        TextTheory.of(formula).length(operand.value());
      }
    }
    Term inSets =
        Term.all(
            Lists.zip(
                site.operands(),
                operands,
                (operand, set) -> TypeTerms.isIn(formula, operand, set)));
    Term escapes =
        site.anyFault()
            .or(TypeTerms.isIn(formula, site.encode(), Catalogue.transfer(expr, operands)))
            .not();
    List<Fault> ruledOut =
        Lists.filter(rule.faults(), fault -> !Catalogue.isPossible(rule, fault, operands));
    // Between two floats lie reals, to which a rule about floats need not apply.
    if (operands.stream().noneMatch(set -> set.type().isFloating() && set.members() == null)) {
      assertThat(
              status(formula, inSets.and(escapes.or(Term.any(Lists.map(ruledOut, site::raises))))))
          .as("the transfer of %s on %s follows from its encoding", name, operands)
          .isNotEqualTo(Answer.Status.SATISFIABLE);
    }
  }

  private Site site(Formula formula, List<ValueSet> hints, int row) {
    return new SymbolicRow(formula, row, column -> hints.get(expr.operands().indexOf(column)))
        .encoder.site(expr);
  }

  private static Answer.Status status(Formula formula, Term goal) {
    return SymbolicRow.SOLVER.solve(formula.query(goal, Arithmetic.NONLINEAR, List.of())).status();
  }
}
