package dev.surety.duckdb.version;

import dev.surety.duckdb.source.SourceData;
import java.util.Optional;
import javax.annotation.Nullable;

/**
 * How one version of some rows differs from an earlier one. It is net: every inserted row is in the
 * later version, and every deleted row was in the earlier, as often as it stands here.
 */
public final class Difference {
  @Nullable private final SourceData inserted;
  @Nullable private final SourceData deleted;
  @Nullable private final String unknown;

  private Difference(
      @Nullable SourceData inserted, @Nullable SourceData deleted, @Nullable String unknown) {
    this.inserted = inserted;
    this.deleted = deleted;
    this.unknown = unknown;
  }

  /** Either may be null for no rows. Loading the inserted rows checks their types and NOT NULLs. */
  public static Difference of(@Nullable SourceData inserted, @Nullable SourceData deleted) {
    return new Difference(inserted, deleted, null);
  }

  /** It cannot be told, for a reason such as "the table was replaced". */
  public static Difference unknown(String reason) {
    return new Difference(null, null, reason);
  }

  public Optional<SourceData> inserted() {
    return Optional.ofNullable(inserted);
  }

  public Optional<SourceData> deleted() {
    return Optional.ofNullable(deleted);
  }

  public Optional<String> unknown() {
    return Optional.ofNullable(unknown);
  }
}
