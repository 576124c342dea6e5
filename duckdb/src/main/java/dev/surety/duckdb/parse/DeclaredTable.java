package dev.surety.duckdb.parse;

import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Table;
import java.util.List;

/** A table as a schema declares it. */
public final class DeclaredTable {
  private final Table table;
  private final List<String> requires;
  private final int position;

  DeclaredTable(Table table, List<String> requires, int position) {
    this.table = table;
    this.requires = List.copyOf(requires);
    this.position = position;
  }

  /** Its name is qualified unless its schema is {@code main}. A TIMESTAMPTZ is in UTC. */
  public Table table() {
    return table;
  }

  /** Its constraints as clauses, each with SQL's own rule for NULL; NOT NULL comes first. */
  public List<String> requires() {
    return requires;
  }

  /** Where its statement starts in the schema file, or {@link Expr#NOWHERE}. */
  public int position() {
    return position;
  }
}
