package dev.surety.core.refute;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Table;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A guess at a counterexample, such as a solver's: some cells of some rows of some sources. */
public final class Seed {
  private final Map<Table, List<Map<Column, Literal>>> rows;

  /** Each row is keyed by its table's own columns. The search fills those that it leaves out. */
  public Seed(Map<Table, List<Map<Column, Literal>>> rows) {
    Map<Table, List<Map<Column, Literal>>> copy = new LinkedHashMap<>();
    rows.forEach((table, partial) -> copy.put(table, Lists.map(partial, Map::copyOf)));
    this.rows = Collections.unmodifiableMap(copy);
  }

  public Map<Table, List<Map<Column, Literal>>> rows() {
    return rows;
  }
}
