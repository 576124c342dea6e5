package dev.surety.core.plan;

import java.util.List;

/**
 * A named relation: a source, or the result of a model. Clauses about it speak of these columns.
 */
public final class Table {
  private final String name;
  private final List<Column> columns;

  public Table(String name, List<Column> columns) {
    this.name = name;
    this.columns = List.copyOf(columns);
  }

  public String name() {
    return name;
  }

  public List<Column> columns() {
    return columns;
  }

  @Override
  public String toString() {
    return name;
  }
}
