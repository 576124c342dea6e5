package dev.surety;

import dev.surety.core.plan.Column;
import java.util.List;

/** What is known of one output column. */
public final class ColumnReport {
  private final String name;
  private final String type;
  private final List<String> facts;

  ColumnReport(Column column, List<String> facts) {
    this.name = column.name();
    this.type = column.type().sql();
    this.facts = List.copyOf(facts);
  }

  /** The column's name. */
  public String name() {
    return name;
  }

  /** The type, as DuckDB prints it. */
  public String type() {
    return type;
  }

  /** Clauses that are proved of it. */
  public List<String> facts() {
    return facts;
  }
}
