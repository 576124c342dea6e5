package dev.surety.core.result;

import dev.surety.core.plan.Column;
import java.util.List;
import java.util.Optional;

/** A few rows, for a person to read. */
public final class Rows {
  private final List<Column> columns;
  private final List<List<Optional<String>>> cells;

  public Rows(List<Column> columns, List<List<Optional<String>>> cells) {
    this.columns = List.copyOf(columns);
    this.cells = List.copyOf(cells);
  }

  public List<Column> columns() {
    return columns;
  }

  /** Row by row: text that DuckDB casts back exactly, or empty for NULL. */
  public List<List<Optional<String>>> cells() {
    return cells;
  }
}
