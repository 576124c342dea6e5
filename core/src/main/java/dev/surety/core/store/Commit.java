package dev.surety.core.store;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.annotation.Nullable;

/** The next version of a table. */
public final class Commit {
  @Nullable private final TableState base;
  private final List<Field> fields;
  private final List<String> partitionedBy;
  private final List<StoredFile> added;
  private final List<StoredFile> removed;
  private final Map<String, String> properties;
  private final boolean changesRows;

  public Commit(
      @Nullable TableState base,
      List<Field> fields,
      List<String> partitionedBy,
      List<StoredFile> added,
      List<StoredFile> removed,
      Map<String, String> properties,
      boolean changesRows) {
    this.base = base;
    this.fields = List.copyOf(fields);
    this.partitionedBy = List.copyOf(partitionedBy);
    this.added = List.copyOf(added);
    this.removed = List.copyOf(removed);
    this.properties = Map.copyOf(properties);
    this.changesRows = changesRows;
  }

  /** The version that it was computed from; empty if it makes the table. */
  public Optional<TableState> base() {
    return Optional.ofNullable(base);
  }

  /**
   * Their names and types differ from the base's only if all its files are removed, and so it is
   * with {@link #partitionedBy}. Each has the id that the added files give it.
   */
  public List<Field> fields() {
    return fields;
  }

  public List<String> partitionedBy() {
    return partitionedBy;
  }

  /** Files that {@link TableStore#put} made. Each holds its partition's columns too. */
  public List<StoredFile> added() {
    return added;
  }

  public List<StoredFile> removed() {
    return removed;
  }

  /** To be set. Those of the table that are not named stay. */
  public Map<String, String> properties() {
    return properties;
  }

  /** False for a compaction, which moves rows between files. */
  public boolean changesRows() {
    return changesRows;
  }
}
