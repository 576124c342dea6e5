package dev.surety.duckdb.source;

import dev.surety.core.store.Version;
import dev.surety.duckdb.version.Difference;
import dev.surety.duckdb.version.Snapshot;

/** Rows that are known to be the same as at an earlier version, or else must be read in full. */
public final class WholeSnapshot implements Snapshot {
  private final Version version;
  private final SourceData rows;
  private final String whyOther;

  /** {@code whyOther} says why the change from any other version is unknown. */
  public WholeSnapshot(Version version, SourceData rows, String whyOther) {
    this.version = version;
    this.rows = rows;
    this.whyOther = whyOther;
  }

  @Override
  public Version version() {
    return version;
  }

  @Override
  public SourceData rows() {
    return rows;
  }

  @Override
  public Difference since(Version earlier) {
    return earlier.equals(version) ? Difference.of(null, null) : Difference.unknown(whyOther);
  }
}
