package dev.surety.iceberg;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.annotation.Nullable;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/** The note that each commit leaves in the table's properties, by which others' writes are seen. */
final class LastWrite {
  private static final String VERSION = "surety.iceberg.version";
  private static final String SPEC = "surety.iceberg.spec";

  private LastWrite() {}

  static Map<String, String> noteOf(TableMetadata committed) {
    return Map.of(
        VERSION,
        IcebergState.numberOf(committed),
        SPEC,
        Integer.toString(committed.defaultSpecId()));
  }

  static boolean isIn(TableMetadata metadata) {
    return IcebergState.isNumber(metadata.property(VERSION, ""));
  }

  static Optional<String> foreignSince(IcebergState state) {
    TableMetadata metadata = state.metadata();
    if (!isIn(metadata)) {
      return Optional.of("it has no record of a commit by Surety");
    }
    String ours = metadata.property(VERSION, "");
    Optional<String> rows = rowsSince(IcebergState.snapshotIn(ours), state.ancestry());
    if (rows.isPresent()) {
      return rows;
    }
    if (!IcebergState.digestIn(ours).equals(Columns.digest(metadata.schema()))) {
      return Optional.of("its columns were changed");
    }
    return metadata.property(SPEC, "").equals(Integer.toString(metadata.defaultSpecId()))
        ? Optional.empty()
        : Optional.of("its partitioning was changed");
  }

  private static Optional<String> rowsSince(@Nullable Long ours, List<Snapshot> ancestry) {
    Optional<String> first = Optional.empty();
    for (Snapshot snapshot : ancestry) {
      if (ours != null && snapshot.snapshotId() == ours) {
        return first;
      }
      if (!DataOperations.REPLACE.equals(snapshot.operation())) {
        first =
            Optional.of("snapshot " + snapshot.snapshotId() + " (" + snapshot.operation() + ")");
      }
      if (Objects.equals(snapshot.parentId(), ours)) {
        return first;
      }
    }
    return Optional.of(
        "it was rolled back or replaced, or its snapshots since " + ours + " have expired");
  }
}
