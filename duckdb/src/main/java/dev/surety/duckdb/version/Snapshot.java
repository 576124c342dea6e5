package dev.surety.duckdb.version;

import dev.surety.core.plan.Column;
import dev.surety.core.store.Bounds;
import dev.surety.core.store.Version;
import dev.surety.duckdb.source.SourceData;
import java.util.Map;
import java.util.OptionalLong;

/**
 * The rows of a source or a stored model at one version, whatever happens to it meanwhile. The
 * columns that it takes and gives are those of that source's or model's table.
 */
public interface Snapshot {
  Version version();

  /** All the rows, whose declared types and NOT NULLs are checked as they are loaded. */
  SourceData rows();

  /**
   * At least the rows that lie within all these bounds, for a caller who knows that every row fits
   * its declared types. Where it can, it reads only when queried, and leaves out whole files.
   */
  default SourceData rowsWithin(Map<Column, Bounds> wanted) {
    return rows();
  }

  /** Whether {@link #rowsWithin} is worth asking again for other bounds. */
  default boolean skipsFiles() {
    return false;
  }

  /** The net change from another version than its own, which may be of another table. */
  Difference since(Version earlier);

  /** How many commits came after a version, if that can be told without reading rows. */
  default OptionalLong commitsSince(Version earlier) {
    return OptionalLong.empty();
  }

  /** What metadata says of a column, for sure. */
  default Bounds bounds(Column column) {
    return Bounds.UNKNOWN;
  }

  /** A number, from metadata, that the count of rows does not exceed and is close to. */
  default OptionalLong maxRows() {
    return OptionalLong.empty();
  }
}
