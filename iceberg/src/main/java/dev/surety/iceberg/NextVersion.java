package dev.surety.iceberg;

import static java.util.Objects.requireNonNull;

import dev.surety.core.engine.RunException;
import dev.surety.core.engine.RunException.Kind;
import dev.surety.core.plan.Lists;
import dev.surety.core.store.Commit;
import dev.surety.core.store.StoredFile;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.Nullable;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.types.Types.NestedField;

/** Writes the manifests of a commit, and works out the metadata that would make it current. */
final class NextVersion {
  private static final Map<String, String> AT_CREATION =
      Map.of(
          TableProperties.FORMAT_VERSION, "2",
          TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED, "true",
          // Removing a file opens every manifest and rewrites one, so they are kept few and small.
          TableProperties.MANIFEST_MIN_MERGE_COUNT, "8",
          TableProperties.MANIFEST_TARGET_SIZE_BYTES, "65536");

  private final String label;
  private final Home home;
  private final String folder;
  private final Commit commit;

  NextVersion(String label, Home home, String folder, Commit commit) {
    this.label = label;
    this.home = home;
    this.folder = folder;
    this.commit = commit;
  }

  /** {@code current} has the rows of the commit's base, and is null if it has none. */
  TableMetadata after(@Nullable IcebergState current) {
    Layout layout = new Layout(label, commit);
    TableMetadata start =
        current == null
            ? home.blank(layout.schema(), layout.spec(), AT_CREATION)
            : current.metadata();
    List<DataFile> removed = removed(current == null ? List.of() : current.data());
    if (layout.fits(start)) {
      start = layout.adjust(start);
    } else {
      requireRestart(current == null ? 0 : current.data().size() - removed.size());
      start = layout.restart(start, home.io());
      removed = List.of();
    }
    Draft draft = new Draft(start, home.io(), folder);
    writeSnapshot(new BaseTable(draft, label), removed);
    TableMetadata next = draft.current();
    return TableMetadata.buildFrom(next)
        .setProperties(commit.properties())
        .setProperties(LastWrite.noteOf(next))
        .removeSnapshots(Tidier.surplus(next))
        .build();
  }

  private void requireRestart(int filesKept) {
    if (filesKept > 0) {
      throw new IllegalArgumentException("its columns cannot change while it keeps files");
    }
    if (!home.takesAnyMetadata()) {
      throw new RunException(
          Kind.UNSUPPORTED,
          label
              + " is in a REST catalog, where Surety cannot change its columns or partitioning:"
              + " drop it to have it made anew");
    }
  }

  private List<DataFile> removed(List<Entry> live) {
    Set<String> locations = new HashSet<>(Lists.map(commit.removed(), StoredFile::location));
    List<Entry> found = Lists.filter(live, entry -> locations.contains(entry.location()));
    if (found.size() != commit.removed().size()) {
      throw new IllegalArgumentException("a file to be removed is not in the table");
    }
    return Lists.map(found, entry -> (DataFile) entry.file());
  }

  private void writeSnapshot(Table table, List<DataFile> removed) {
    List<DataFile> added = Lists.map(commit.added(), file -> describe(file, table.spec()));
    if (removed.isEmpty()) {
      AppendFiles append = onThisThread(table.newAppend());
      added.forEach(append::appendFile);
      append.commit();
    } else if (commit.changesRows()) {
      OverwriteFiles overwrite = onThisThread(table.newOverwrite());
      removed.forEach(overwrite::deleteFile);
      added.forEach(overwrite::addFile);
      overwrite.commit();
    } else {
      onThisThread(table.newRewrite())
          .validateFromSnapshot(table.currentSnapshot().snapshotId())
          .rewriteFiles(new HashSet<>(removed), new HashSet<>(added))
          .commit();
    }
    // An overwrite does not mind a file that it fails to find, whose rows would then be doubled.
    String deleted = table.currentSnapshot().summary().get(SnapshotSummary.DELETED_FILES_PROP);
    if (removed.size() != (deleted == null ? 0 : Integer.parseInt(deleted))) {
      throw new IllegalStateException("a file to be removed was not found in its manifest");
    }
  }

  /**
   * The library polls its pool every 10 ms, and shuts it down as soon as the JVM is asked to end.
   */
  private static <T extends SnapshotUpdate<T>> T onThisThread(T update) {
    return update.scanManifestsWith(null);
  }

  private DataFile describe(StoredFile file, PartitionSpec spec) {
    InputFile input = home.io().newInputFile(file.location());
    DataFiles.Builder builder =
        DataFiles.builder(spec)
            .withPath(file.location())
            .withFormat(FileFormat.PARQUET)
            .withFileSizeInBytes(input.getLength())
            .withMetrics(FooterMetrics.of(input, spec.schema()));
    if (spec.isPartitioned()) {
      StructLike partition = org.apache.iceberg.data.GenericRecord.create(spec.partitionType());
      for (int i = 0; i < spec.fields().size(); i++) {
        NestedField column = spec.schema().findField(spec.fields().get(i).sourceId());
        partition.set(
            i,
            IcebergTypes.value(column.type(), requireNonNull(file.partition().get(column.name()))));
      }
      builder.withPartition(partition);
    }
    return builder.build();
  }
}
