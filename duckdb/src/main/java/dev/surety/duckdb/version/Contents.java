package dev.surety.duckdb.version;

import dev.surety.core.plan.Column;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.annotation.Nullable;

/**
 * What a sink held when it was opened, and the way to its next version. A write commits rows and
 * properties at once, and only if no other came between; it throws as {@link
 * dev.surety.core.store.TableStore#commit} does. Rows are given by the SQL name of a relation that
 * has the model's columns.
 */
public interface Contents {
  /** The table's properties, whoever made it; empty if there is no table. */
  Optional<Map<String, String>> properties();

  /** As {@link dev.surety.core.store.TableStore#foreignWrite}. */
  Optional<String> foreignWrite();

  /**
   * Whether there is a table, and it has the columns and partitioning that a write would give it.
   */
  boolean fits();

  /** The rows of a table that {@link #fits}, in the model's own types. */
  Snapshot snapshot();

  /** Puts these rows in place of all that it holds, and makes the table if there is none. */
  Contents replace(String rows, Map<String, String> properties);

  /**
   * Changes a table that {@link #fits}. Either relation may be null for no rows.
   *
   * @param key columns on which no two of its rows agree, by which deleted rows are found; if there
   *     is none, each deleted row takes out one row that is identical to it
   * @return empty, with nothing written, if a deleted row is not there
   */
  Optional<Contents> change(
      @Nullable String inserted,
      @Nullable String deleted,
      List<Column> key,
      Map<String, String> properties);

  /** After a write: merges small files and deletes old ones, where that is due. */
  Contents tidy();
}
