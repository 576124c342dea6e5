package dev.surety.duckdb.source;

import dev.surety.core.plan.Column;
import java.util.Optional;
import javax.annotation.Nullable;

/** What the rows of a file show of one column: a start for a declaration, never a proof. */
public final class ColumnSummary {
  private final Column column;
  private final long rows;
  private final long nulls;
  private final boolean unique;
  @Nullable private final String min;
  @Nullable private final String max;

  ColumnSummary(
      Column column,
      long rows,
      long nulls,
      boolean unique,
      @Nullable String min,
      @Nullable String max) {
    this.column = column;
    this.rows = rows;
    this.nulls = nulls;
    this.unique = unique;
    this.min = min;
    this.max = max;
  }

  /** The name, and a type under which a run accepts every value. */
  public Column column() {
    return column;
  }

  public long rows() {
    return rows;
  }

  public long nulls() {
    return nulls;
  }

  /** Whether no two rows agree on it, with NULLs equal. */
  public boolean unique() {
    return unique;
  }

  /** The least value as text, if any is not NULL. It may be an infinity or NaN. */
  public Optional<String> min() {
    return Optional.ofNullable(min);
  }

  /** The greatest value as text, if any is not NULL. It may be an infinity or NaN. */
  public Optional<String> max() {
    return Optional.ofNullable(max);
  }
}
