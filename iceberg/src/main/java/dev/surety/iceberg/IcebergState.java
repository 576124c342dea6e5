package dev.surety.iceberg;

import dev.surety.core.plan.Lists;
import dev.surety.core.store.Field;
import dev.surety.core.store.StoredFile;
import dev.surety.core.store.TableState;
import dev.surety.core.store.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.annotation.Nullable;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.FileIO;

/** One version of a table: a snapshot, read with the columns that the table had then. */
final class IcebergState implements TableState {
  private static final Pattern NUMBER = Pattern.compile("(empty|-?\\d{1,19})-([0-9a-f]{8})");
  private static final String EMPTY = "empty";

  private final TableMetadata metadata;
  private final FileIO io;
  private final Columns columns;
  private final Manifests manifests;
  private final List<Entry> data;
  private final Deletes deletes;
  @Nullable private List<StoredFile> files;

  /** Reads the manifests that {@code previous} has not, so that a feature is refused at once. */
  IcebergState(String label, TableMetadata metadata, FileIO io, @Nullable IcebergState previous) {
    this.metadata = metadata;
    this.io = io;
    this.columns = new Columns(label, metadata);
    this.manifests =
        previous != null && previous.manifests.suit(columns)
            ? previous.manifests
            : new Manifests(columns);
    List<ManifestFile> all = manifestsOf(metadata.currentSnapshot());
    this.data = entries(all, ManifestContent.DATA);
    this.deletes = new Deletes(entries(all, ManifestContent.DELETES));
    if (previous != null && previous.manifests == manifests) {
      manifests.keepOnly(
          Lists.concat(all, previous.manifestsOf(previous.metadata.currentSnapshot())));
    }
  }

  /** A column can be dropped and added again with no new snapshot, so a number names both. */
  static String numberOf(TableMetadata metadata) {
    Snapshot snapshot = metadata.currentSnapshot();
    return (snapshot == null ? EMPTY : Long.toString(snapshot.snapshotId()))
        + "-"
        + Columns.digest(metadata.schema());
  }

  static boolean isNumber(String text) {
    return NUMBER.matcher(text).matches();
  }

  /** Null if the table had no snapshot yet. */
  @Nullable
  static Long snapshotIn(String number) {
    String id = number.substring(0, number.lastIndexOf('-'));
    return id.equals(EMPTY) ? null : Long.valueOf(id);
  }

  static String digestIn(String number) {
    return number.substring(number.lastIndexOf('-') + 1);
  }

  @Override
  public Version version() {
    return new Version(
        metadata.uuid() == null ? metadata.location() : metadata.uuid(), numberOf(metadata));
  }

  @Override
  public List<Field> fields() {
    return columns.fields();
  }

  @Override
  public List<String> partitionedBy() {
    return metadata.spec().fields().stream()
        .filter(field -> field.transform().isIdentity())
        .flatMap(field -> columns.withId(field.sourceId()).stream())
        .map(Field::name)
        .collect(Collectors.toList());
  }

  @Override
  public synchronized List<StoredFile> files() {
    if (files == null) {
      files = Lists.map(data, deletes::applyTo);
    }
    return files;
  }

  @Override
  public Map<String, String> properties() {
    return metadata.properties();
  }

  TableMetadata metadata() {
    return metadata;
  }

  /** The files of rows. */
  List<Entry> data() {
    return data;
  }

  List<ManifestFile> manifestsOf(@Nullable Snapshot snapshot) {
    return snapshot == null ? List.of() : snapshot.allManifests(io);
  }

  /** The files in those of {@code some} manifests of this table that have such content. */
  List<Entry> entries(List<ManifestFile> some, ManifestContent content) {
    return Lists.flatMap(
        Lists.filter(some, manifest -> manifest.content() == content),
        manifest -> manifests.entries(manifest, metadata, io));
  }

  /** The current snapshot and those of its ancestors that the table still has, newest first. */
  List<Snapshot> ancestry() {
    List<Snapshot> ancestry = new ArrayList<>();
    Snapshot snapshot = metadata.currentSnapshot();
    while (snapshot != null && ancestry.size() < metadata.snapshots().size()) {
      ancestry.add(snapshot);
      snapshot = snapshot.parentId() == null ? null : metadata.snapshot(snapshot.parentId());
    }
    return ancestry;
  }
}
