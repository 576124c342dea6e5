package dev.surety;

import dev.surety.core.plan.Lists;
import dev.surety.duckdb.source.RowLog;
import java.util.ArrayList;
import java.util.List;

/**
 * Rows to insert and to delete, which take effect together, in the order given. Rows are as in
 * {@link Sources#rows}, and are copied at once. Immutable.
 *
 * <pre>{@code
 * Changes update = Changes.delete(List.of(List.of(1, "open"))).andInsert(List.of(List.of(1, "paid")));
 * }</pre>
 */
public final class Changes {
  private static final Changes NONE = new Changes(List.of());

  private final List<Part> parts;

  private Changes(List<Part> parts) {
    this.parts = parts;
  }

  /** No change at all. */
  public static Changes none() {
    return NONE;
  }

  /** Adds each row, though an equal one be there. */
  public static Changes insert(Iterable<?> rows) {
    return NONE.andInsert(rows);
  }

  /** For each row, takes out one that has the same value in every column. */
  public static Changes delete(Iterable<?> rows) {
    return NONE.andDelete(rows);
  }

  /** These changes, and then {@link #insert}. */
  public Changes andInsert(Iterable<?> rows) {
    return new Changes(Lists.concat(parts, List.of(new Part(rows, false))));
  }

  /** These changes, and then {@link #delete}. */
  public Changes andDelete(Iterable<?> rows) {
    return new Changes(Lists.concat(parts, List.of(new Part(rows, true))));
  }

  /** Binds the rows to the columns of a source. */
  List<RowLog.Edit> edits(String source, Schema schema, RowLog log) {
    return Lists.map(
        parts, part -> log.edit(Tuples.of(source, schema.names(), part.rows), part.deletes));
  }

  private static final class Part {
    final List<Object> rows = new ArrayList<>();
    final boolean deletes;

    Part(Iterable<?> rows, boolean deletes) {
      rows.forEach(row -> this.rows.add(Tuples.copy(row)));
      this.deletes = deletes;
    }
  }
}
