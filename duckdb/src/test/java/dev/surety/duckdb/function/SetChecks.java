package dev.surety.duckdb.function;

import dev.surety.core.function.Catalogue;
import dev.surety.core.function.Fault;
import dev.surety.core.function.Rule;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.value.ValueSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Checks a rule's conditions, and all that it says of sets, against what DuckDB did. */
final class SetChecks {
  private static final int WIDE_SETS = 30 * Conformance.EFFORT;
  private static final int TRIALS_PER_SET = 60;

  private final String name;
  private final Expr expr;
  private final Rule rule;
  private final List<Fault> faults;
  private final List<Trial> trials;
  private final RandomSets sets;

  SetChecks(String name, Expr expr, List<Trial> trials, RandomSets sets) {
    this.name = name;
    this.expr = expr;
    this.rule = Catalogue.rule(expr);
    this.faults = rule.faults();
    this.trials = trials;
    this.sets = sets;
  }

  void run() {
    for (Trial trial : trials) {
      conditions(trial);
      List<ValueSet> points = Lists.map(trial.operands, ValueSet::of);
      admits(points, List.of(trial));
      if (!trial.raises) {
        survive(points, RandomSets.point(trial.value()), List.of(trial));
      }
    }
    for (int i = 0; i < WIDE_SETS; i++) {
      Trial seed = sets.trial();
      List<ValueSet> operands = sets.operandsAround(seed);
      List<Trial> inside = new ArrayList<>(List.of(seed));
      inside.addAll(Lists.filter(sets.neighbours(TRIALS_PER_SET), trial -> hold(operands, trial)));
      admits(operands, inside);
      injective(operands, inside);
      if (!seed.raises) {
        survive(operands, sets.resultAround(seed), inside);
      }
    }
  }

  private void conditions(Trial trial) {
    boolean found = false;
    boolean silent = false;
    for (int i = 0; i < faults.size(); i++) {
      Boolean held = trial.conditions.get(i);
      demand(
          held != null || !faults.get(i).silent(), trial, () -> "a silent fault has no condition");
      found |= Boolean.TRUE.equals(held);
      silent |= Boolean.TRUE.equals(held) && faults.get(i).silent();
    }
    demand(!found || trial.raises, trial, () -> "a condition is TRUE, yet nothing raises");
    demand(
        !trial.raises || found || (trial.result == null && trial.conditions.contains(null)),
        trial,
        () -> "it raises, yet no condition is TRUE");
    demand(
        !trial.raises || trial.result == null || silent,
        trial,
        () -> "the fault is silent, yet is not said to be");
  }

  /** The sets' transfer holds each result, and each fault that was raised is possible. */
  private void admits(List<ValueSet> operands, List<Trial> inside) {
    ValueSet results = Catalogue.transfer(expr, operands);
    for (Trial trial : inside) {
      boolean explained = !trial.raises;
      for (int i = 0; i < faults.size() && trial.raises; i++) {
        Boolean held = trial.conditions.get(i);
        boolean possible = Catalogue.isPossible(rule, faults.get(i), operands);
        demand(
            possible || !Boolean.TRUE.equals(held),
            trial,
            () -> "a fault is ruled out on " + operands);
        explained |= possible;
      }
      demand(explained, trial, () -> "every fault is ruled out on " + operands);
      demand(
          trial.raises || !results.intersect(RandomSets.point(trial.value())).isEmpty(),
          trial,
          () -> operands + " transfer to " + results);
    }
  }

  private void survive(List<ValueSet> operands, ValueSet results, List<Trial> inside) {
    List<ValueSet> refined = Catalogue.refine(expr, results, operands);
    for (Trial trial : inside) {
      demand(
          trial.raises
              || !results.containsAll(RandomSets.point(trial.value()))
              || hold(refined, trial),
          trial,
          () -> results + " refines " + operands + " to " + refined);
    }
  }

  private void injective(List<ValueSet> operands, List<Trial> inside) {
    for (int i = 0; i < operands.size(); i++) {
      if (operands.stream().anyMatch(set -> set.withNull(false).isEmpty())
          || !rule.isInjective(i, Lists.map(operands, set -> set.withNull(false)))) {
        continue;
      }
      Map<List<Object>, ValueSet> seen = new HashMap<>();
      for (Trial trial : inside) {
        if (!trial.raises
            && expr.type().kind() != Type.Kind.OTHER
            && trial.operands.stream().noneMatch(Literal::isNull)) {
          List<Object> key = new ArrayList<>(trial.operands);
          key.set(
              i, expr.type().is(Type.Kind.INTERVAL) ? trial.value() : ValueSet.of(trial.value()));
          ValueSet operand = ValueSet.of(trial.operands.get(i));
          ValueSet earlier = seen.putIfAbsent(key, operand);
          demand(
              earlier == null || earlier.equals(operand),
              trial,
              () -> earlier + " gives the same, yet it is called injective");
        }
      }
    }
  }

  private static boolean hold(List<ValueSet> operands, Trial trial) {
    return !Lists.zip(operands, trial.operands, ValueSet::contains).contains(false);
  }

  private void demand(boolean holds, Trial trial, Supplier<String> otherwise) {
    if (!holds) {
      throw new AssertionError(name + " on " + trial + ": " + otherwise.get());
    }
  }
}
