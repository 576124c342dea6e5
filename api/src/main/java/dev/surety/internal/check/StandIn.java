package dev.surety.internal.check;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Source;
import dev.surety.core.contract.Unique;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Table;
import dev.surety.core.result.ModelResult;
import dev.surety.core.rewrite.Violations;
import dev.surety.internal.project.ClauseSpec;
import dev.surety.internal.text.Snippet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Lets a test give the rows of a stored model, in place of those of all that it reads. */
public final class StandIn {
  private StandIn() {}

  /**
   * The lineage in which a model is a source with no rows yet. It requires what is known of that
   * model alone, since later proofs may rest on it.
   */
  public static CheckedProject forModel(CheckedProject lineage, Table model) {
    ModelResult result = lineage.model(model).result();
    List<Clause> known = new ArrayList<>(result.model().ensures());
    known.removeIf(clause -> !clause.tables().isEmpty() || !Violations.canCheck(clause));
    for (List<Column> key : result.keys()) {
      String names = String.join(", ", Lists.map(key, Column::name));
      known.add(new Unique("unique(" + names + ")", Literal.TRUE, List.copyOf(key)));
    }
    List<ClauseSpec> facts =
        Lists.map(
            Lists.filter(
                Lists.flatMap(result.facts().values(), each -> each),
                fact -> !fact.contains(" references ")),
            fact -> ClauseSpec.written(Snippet.inCode(model.name(), fact)));
    CheckedProject cut =
        new CheckedProject(
            null,
            lineage.zone(),
            List.of(),
            Lists.concat(
                lineage.checkedSources(),
                List.of(new CheckedSource(new Source(model, known), Optional::empty, List.of()))),
            Lists.filter(lineage.models(), each -> each.table() != model),
            lineage.notes());
    return new Step(cut, Map.of(), Map.of()).require(model, facts);
  }
}
