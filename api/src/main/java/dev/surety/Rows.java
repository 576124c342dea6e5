package dev.surety;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.internal.report.TextTable;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A few rows for a person to read. Each cell is text that DuckDB casts back exactly. */
public final class Rows {
  private final List<String> columns;
  private final List<List<Optional<String>>> cells;

  Rows(dev.surety.core.result.Rows rows) {
    this.columns = Lists.map(rows.columns(), Column::name);
    this.cells = Lists.map(rows.cells(), List::copyOf);
  }

  /** The names of the columns. */
  public List<String> columns() {
    return columns;
  }

  /** Row by row, in the order of the columns. An empty cell is NULL. */
  public List<List<Optional<String>>> cells() {
    return cells;
  }

  @Override
  public String toString() {
    return String.join("\n", TextTable.of(this, Set.of()));
  }
}
