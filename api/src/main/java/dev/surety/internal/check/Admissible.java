package dev.surety.internal.check;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Knowledge;
import dev.surety.core.contract.Source;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.Nullable;

/** What a run admits: its preconditions, and the plans as written. It takes no proof on trust. */
public final class Admissible implements Knowledge {
  private final Map<Table, List<Clause>> preconditions;
  private final Set<Table> sources;
  private final Map<Table, Rel> plans = new HashMap<>();

  /** Of all the sources and models of a project or a pipeline. */
  public Admissible(CheckedProject checked) {
    this.preconditions = checked.preconditions();
    this.sources = Set.copyOf(Lists.map(checked.sources(), Source::table));
    checked.models().forEach(model -> plans.put(model.table(), model.result().model().plan()));
  }

  @Override
  public List<Clause> assumed(Table table) {
    return preconditions.getOrDefault(table, List.of());
  }

  @Override
  @Nullable
  public Rel definition(Table table) {
    return plans.get(table);
  }

  @Override
  public boolean isSource(Table table) {
    return sources.contains(table);
  }
}
