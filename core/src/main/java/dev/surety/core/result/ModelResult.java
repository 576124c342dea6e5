package dev.surety.core.result;

import dev.surety.core.contract.Model;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Everything that the prover says of one model. */
public final class ModelResult {
  private final Model model;
  private final List<String> contradictions;
  private final List<ClauseResult> requires;
  private final List<ClauseResult> ensures;
  private final SafetyResult safety;
  private final List<Warning> warnings;
  private final Map<Column, List<String>> facts;
  private final List<List<Column>> keys;
  private final List<String> assumptions;

  public ModelResult(
      Model model,
      List<String> contradictions,
      List<ClauseResult> requires,
      List<ClauseResult> ensures,
      SafetyResult safety,
      List<Warning> warnings,
      Map<Column, List<String>> facts,
      List<List<Column>> keys,
      List<String> assumptions) {
    this.model = model;
    this.contradictions = List.copyOf(contradictions);
    this.requires = List.copyOf(requires);
    this.ensures = List.copyOf(ensures);
    this.safety = safety;
    this.warnings = List.copyOf(warnings);
    this.facts = Collections.unmodifiableMap(new LinkedHashMap<>(facts));
    this.keys = List.copyOf(keys);
    this.assumptions = List.copyOf(assumptions);
  }

  public Model model() {
    return model;
  }

  /** Why no row can meet the preconditions. If there is any, nothing is proved. */
  public List<String> contradictions() {
    return contradictions;
  }

  /** The preconditions on other models. */
  public List<ClauseResult> requires() {
    return requires;
  }

  public List<ClauseResult> ensures() {
    return ensures;
  }

  public SafetyResult safety() {
    return safety;
  }

  public List<Warning> warnings() {
    return warnings;
  }

  /** What is known of each output column, as clauses. */
  public Map<Column, List<String>> facts() {
    return facts;
  }

  public List<List<Column>> keys() {
    return keys;
  }

  /** What the verdicts take on trust, such as that an unknown function does not raise. */
  public List<String> assumptions() {
    return assumptions;
  }

  /** Whether every clause, every link to another model and safety are proved. */
  public boolean proved() {
    return model.plan() != null
        && contradictions.isEmpty()
        && safety.verdict() == Verdict.PROVED
        && Lists.concat(requires, ensures).stream()
            .allMatch(result -> result.verdict() == Verdict.PROVED);
  }
}
