package dev.surety.core.store;

import dev.surety.core.plan.Literal;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Supplier;

/** A Parquet file of rows. */
public final class StoredFile {
  private final String location;
  private final long bytes;
  private final OptionalLong rows;
  private final Map<String, Literal> partition;
  private final Supplier<Map<String, Bounds>> bounds;
  private final List<DeleteFile> deletes;

  /** {@code bounds} is asked often, and should work its answer out once. */
  public StoredFile(
      String location,
      long bytes,
      OptionalLong rows,
      Map<String, Literal> partition,
      Supplier<Map<String, Bounds>> bounds,
      List<DeleteFile> deletes) {
    this.location = location;
    this.bytes = bytes;
    this.rows = rows;
    this.partition = Map.copyOf(partition);
    this.bounds = bounds;
    this.deletes = List.copyOf(deletes);
  }

  /** What the table calls the file. Position deletes name it so. */
  public String location() {
    return location;
  }

  public long bytes() {
    return bytes;
  }

  /** The rows in the file, deleted ones too. */
  public OptionalLong rows() {
    return rows;
  }

  /** The columns that have one value on every row, which the file itself need not hold. */
  public Map<String, Literal> partition() {
    return partition;
  }

  public Bounds bounds(String column) {
    Literal only = partition.get(column);
    if (only == null) {
      return bounds.get().getOrDefault(column, Bounds.UNKNOWN);
    }
    return only.isNull() ? Bounds.UNKNOWN : new Bounds(only, only, false);
  }

  /** What takes rows out of this file. */
  public List<DeleteFile> deletes() {
    return deletes;
  }
}
