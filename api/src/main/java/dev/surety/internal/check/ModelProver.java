package dev.surety.internal.check;

import static java.util.Objects.requireNonNull;

import dev.surety.Diagnostic;
import dev.surety.core.contract.Model;
import dev.surety.core.contract.Policy;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.prove.Verifier;
import dev.surety.core.result.ClauseResult;
import dev.surety.core.result.ModelResult;
import dev.surety.core.result.SafetyResult;
import dev.surety.core.result.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/** Hands bound models to the prover. One with a mistake is an opaque table to those below it. */
final class ModelProver {
  private final Verifier verifier;

  ModelProver(Verifier verifier) {
    this.verifier = verifier;
  }

  /** Must be called for each model after those that it reads. */
  CheckedModel prove(ModelDraft draft) {
    if (draft.table == null) {
      return undecided(draft, new Table(draft.label, List.of()));
    }
    Table table = draft.table;
    List<ModelResult> results = new ArrayList<>();
    if (!draft.isInvalid()) {
      Rel plan = draft.errors.isEmpty() ? draft.plan : null;
      Model model =
          new Model(table, plan, inputs(draft), draft.requires, draft.ensures, policy(draft));
      draft.attempt(draft.name, () -> results.add(verifier.verify(model)));
    }
    if (results.isEmpty()) {
      return undecided(draft, table);
    }
    for (String contradiction : results.get(0).contradictions()) {
      draft.errors.add(new Diagnostic("unsatisfiable", contradiction, draft.name.location(), null));
    }
    return new CheckedModel(results.get(0), verifier.verified(table), draft);
  }

  private static CheckedModel undecided(ModelDraft draft, Table table) {
    String reason = draft.errors.get(0).message();
    ModelResult result =
        new ModelResult(
            new Model(table, null, List.of(), Map.of(), draft.ensures, policy(draft)),
            List.of(),
            List.of(),
            Lists.map(
                draft.ensures,
                clause ->
                    new ClauseResult(table, clause, Verdict.UNKNOWN, reason, null, Map.of(), null)),
            new SafetyResult(Verdict.UNKNOWN, List.of(), Map.of(), Map.of()),
            List.of(),
            Map.of(),
            List.of(),
            List.of());
    return new CheckedModel(result, null, draft);
  }

  private static List<Table> inputs(ModelDraft draft) {
    return List.copyOf(
        new LinkedHashSet<>(Lists.map(draft.inputs(), input -> requireNonNull(input.table))));
  }

  private static Policy policy(ModelDraft draft) {
    return draft.contract.settings().policy();
  }
}
