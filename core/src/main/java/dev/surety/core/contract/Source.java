package dev.surety.core.contract;

import dev.surety.core.plan.Table;
import java.util.List;

/** A table that comes from outside, and what every model may assume of it. */
public final class Source {
  private final Table table;
  private final List<Clause> requires;

  public Source(Table table, List<Clause> requires) {
    this.table = table;
    this.requires = List.copyOf(requires);
  }

  public Table table() {
    return table;
  }

  /** Its preconditions, with a {@code not_null} for each column declared NOT NULL. */
  public List<Clause> requires() {
    return requires;
  }
}
