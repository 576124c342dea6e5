package dev.surety.core.change;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Knowledge;
import dev.surety.core.contract.Unique;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import javax.annotation.Nullable;

/** The plans behind a stored result, in {@link NormalForm}, down to the {@link Inputs}. */
public final class Definitions implements Knowledge {
  private final Map<Table, Rel> plans = new HashMap<>();
  private final Map<Table, List<Clause>> holding;

  /**
   * @param models the plan of each table that is no input
   * @param holding clauses that hold of the inputs, before and after each change
   */
  public Definitions(Map<Table, Rel> models, Map<Table, List<Clause>> holding) {
    models.forEach((table, plan) -> plans.put(table, new NormalForm().rewrite(plan)));
    this.holding = Map.copyOf(holding);
  }

  @Override
  public List<Clause> assumed(Table table) {
    return holding.getOrDefault(table, List.of());
  }

  @Override
  @Nullable
  public Rel definition(Table table) {
    return plans.get(table);
  }

  @Override
  public boolean isSource(Table table) {
    return false;
  }

  /** The plan whose rows a scan gives, by position; null for any other node, and for an input. */
  @Nullable
  Rel behind(Rel node) {
    if (node instanceof CteScan) {
      return ((CteScan) node).cte().plan();
    }
    return node instanceof Scan ? plans.get(((Scan) node).table()) : null;
  }

  /** The positions of some columns, all of them read, on which no two rows of an input agree. */
  Optional<List<Integer>> key(Table input, Predicate<Column> isRead) {
    return assumed(input).stream()
        .filter(clause -> clause instanceof Unique && clause.where().equals(Literal.TRUE))
        .map(clause -> Lists.map(((Unique) clause).key(), input.columns()::indexOf))
        .filter(positions -> !positions.contains(-1))
        .filter(positions -> positions.stream().map(input.columns()::get).allMatch(isRead))
        .findFirst();
  }
}
