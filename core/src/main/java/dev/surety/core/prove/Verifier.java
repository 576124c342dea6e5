package dev.surety.core.prove;

import static java.util.Objects.requireNonNull;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Model;
import dev.surety.core.contract.Source;
import dev.surety.core.contract.Unsupported;
import dev.surety.core.facts.Facts;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.core.result.ModelResult;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;

/** Verifies the models of one project, each after those that it reads. Not thread-safe. */
public final class Verifier {
  private final Map<Table, List<Clause>> sources = new HashMap<>();
  private final Map<Table, Upstream> models = new HashMap<>();
  private final Map<Table, Verified> admitted = new HashMap<>();
  private final Object analyses = new Object();
  private final Tools tools;
  private final Contradictions contradictions;
  private final Facts ofSources = new Facts(new Premises(sources, Map.of(), Preconditions.NONE));

  public Verifier(List<Source> sources, Tools tools) {
    sources.forEach(
        source ->
            this.sources.put(
                source.table(),
                Lists.filter(source.requires(), clause -> !(clause instanceof Unsupported))));
    this.tools = tools;
    this.contradictions = new Contradictions(tools.solver());
  }

  /** Verifies a model. One that it reads and that has not been verified is an opaque table. */
  public ModelResult verify(Model model) {
    List<Upstream> above = new ArrayList<>();
    for (Table table : model.inputs()) {
      if (models.containsKey(table)) {
        above.add(models.get(table));
      }
    }
    Preconditions inherited =
        above.stream().map(Upstream::preconditions).reduce(Preconditions.NONE, Preconditions::plus);
    Prover prover =
        new Prover(
            new Premises(sources, models, inherited),
            tools.solver(),
            table -> earlierFacts(table, model, inherited));
    Verification verification = new Verification(model, prover, above, contradictions, tools);
    models.put(model.table(), verification.upstream());
    return verification.result();
  }

  /**
   * What has been proved of a model. It may be admitted elsewhere once this has verified its last.
   */
  public Verified verified(Table model) {
    return new Verified(model, requireNonNull(models.get(model)), analyses);
  }

  /**
   * Takes over a model that was verified elsewhere. All that it rests on must be here too: its
   * models, and its sources with at least the preconditions that they had.
   */
  public void admit(Verified model) {
    models.put(model.table, model.upstream);
    admitted.put(model.table, model);
  }

  @Nullable
  private Facts earlierFacts(Table table, Model reader, Preconditions inherited) {
    Upstream model = models.get(table);
    if (!inherited.on(table).isEmpty() || table == reader.table()) {
      return null;
    }
    Verified carried = admitted.get(table);
    if (carried != null) {
      return carried.facts();
    }
    return model != null ? model.facts() : sources.containsKey(table) ? ofSources : null;
  }
}
