package dev.surety.core.prove;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Knowledge;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import javax.annotation.Nullable;

/** What one proof may take for granted: the project so far, and some further preconditions. */
final class Premises implements Knowledge {
  private final Map<Table, List<Clause>> sources;
  private final Map<Table, Upstream> models;
  private final Preconditions further;
  private final boolean asWritten;

  Premises(Map<Table, List<Clause>> sources, Map<Table, Upstream> models, Preconditions further) {
    this(sources, models, further, false);
  }

  private Premises(
      Map<Table, List<Clause>> sources,
      Map<Table, Upstream> models,
      Preconditions further,
      boolean asWritten) {
    this.sources = sources;
    this.models = models;
    this.further = further;
    this.asWritten = asWritten;
  }

  Premises assuming(Preconditions more) {
    return new Premises(sources, models, further.plus(more), asWritten);
  }

  /**
   * These premises with every upstream plan as it is written: for replays, and for hints that come
   * with the upstream needs.
   */
  Premises asWritten() {
    return new Premises(sources, models, further, true);
  }

  Preconditions further() {
    return further;
  }

  @Nullable
  Upstream model(Table table) {
    return models.get(table);
  }

  @Override
  public List<Clause> assumed(Table table) {
    Upstream model = models.get(table);
    List<Clause> own = model != null ? model.ensures() : sources.getOrDefault(table, List.of());
    return further.on(table).isEmpty() ? own : Lists.concat(own, further.on(table));
  }

  @Nullable
  @Override
  public Rel definition(Table table) {
    Upstream model = models.get(table);
    if (model == null) {
      return null;
    }
    return asWritten ? model.plan() : model.trustedPlan();
  }

  @Override
  public boolean isSource(Table table) {
    return sources.containsKey(table);
  }

  /**
   * Whether a table is one of the given ones, or is computed from one no more than a hint's reach
   * above.
   */
  Predicate<Table> restsOn(Predicate<Table> changed) {
    Map<Table, Boolean> known = new HashMap<>();
    return table -> restsOn(table, changed, known, 0);
  }

  private boolean restsOn(
      Table table, Predicate<Table> changed, Map<Table, Boolean> known, int depth) {
    Upstream model = models.get(table);
    if (changed.test(table) || model == null || depth > Lineage.MAX_DEPTH) {
      return changed.test(table);
    }
    Boolean rests = known.get(table);
    if (rests == null) {
      rests = model.inputs().stream().anyMatch(input -> restsOn(input, changed, known, depth + 1));
      known.put(table, rests);
    }
    return rests;
  }
}
