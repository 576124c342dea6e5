package dev.surety.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.store.Bounds;
import dev.surety.core.store.DeleteFile;
import dev.surety.core.store.Field;
import dev.surety.core.store.StoredFile;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import javax.annotation.Nullable;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.util.ByteBuffers;

/** A live file in a manifest, of rows or of deletes. */
final class Entry {
  private final ContentFile<?> file;
  private final String location;
  private final long sequence;
  private final Columns columns;
  private final boolean unpartitioned;

  /** The id of the partition spec, and then the partition's values. */
  private final List<Object> partition = new ArrayList<>();

  private final Map<String, Literal> constants = new HashMap<>();
  private final List<Field> equalOn = new ArrayList<>();
  private volatile StoredFile lastBuilt;
  @Nullable private volatile Map<String, Bounds> bounds;

  Entry(ContentFile<?> file, long sequence, PartitionSpec spec, Columns columns) {
    this.file = file;
    this.location = file.path().toString();
    this.sequence = sequence;
    this.columns = columns;
    this.unpartitioned = spec.fields().stream().allMatch(Entry::isVoid);
    if (file.format() != FileFormat.PARQUET) {
      throw columns.unsupported("a file in the format " + file.format() + ", " + location);
    }
    if (file.keyMetadata() != null) {
      throw columns.unsupported("an encrypted file, " + location);
    }
    partition.add(spec.specId());
    for (int i = 0; i < spec.fields().size(); i++) {
      notePartition(spec.fields().get(i), file.partition().get(i, Object.class));
    }
    if (file.content() == FileContent.EQUALITY_DELETES) {
      for (int id : file.equalityFieldIds()) {
        equalOn.add(
            columns
                .withId(id)
                .orElseThrow(
                    () -> columns.unsupported("equality deletes on a dropped or nested column")));
      }
    }
    this.lastBuilt = build(List.of());
  }

  private static boolean isVoid(PartitionField field) {
    return field.transform().toString().equals("void");
  }

  private void notePartition(PartitionField field, @Nullable Object value) {
    partition.add(value instanceof byte[] ? ByteBuffer.wrap((byte[]) value) : value);
    Field column = columns.withId(field.sourceId()).orElse(null);
    if (column != null && field.transform().isIdentity()) {
      Optional<Literal> constant = IcebergTypes.literal(column.type(), value);
      if (constant.isPresent()) {
        constants.put(column.name(), constant.get());
      } else if (column.id().isEmpty()) {
        // Only an imported file lacks its partition's columns.
        throw columns.unsupported("imported files that are partitioned by a " + column.type());
      }
    }
  }

  ContentFile<?> file() {
    return file;
  }

  String location() {
    return location;
  }

  List<Object> partition() {
    return partition;
  }

  /** Whether these are deletes that reach into every partition. */
  boolean isGlobal() {
    return unpartitioned && file.content() == FileContent.EQUALITY_DELETES;
  }

  /** Whether these deletes may take rows out of a file in a partition that they reach. */
  boolean mayDeleteFrom(Entry data) {
    if (file.content() == FileContent.POSITION_DELETES) {
      return data.sequence <= sequence && mayName(data.location);
    }
    return data.sequence < sequence
        && equalOn.stream()
            .map(Field::name)
            .allMatch(name -> boundsOf(name).mayOverlap(data.boundsOf(name)));
  }

  private boolean mayName(String path) {
    byte[] name = path.getBytes(UTF_8);
    return order(file.lowerBounds(), name) <= 0 && order(file.upperBounds(), name) >= 0;
  }

  /** Zero if there is no bound on the paths. */
  private static int order(@Nullable Map<Integer, ByteBuffer> bounds, byte[] name) {
    ByteBuffer bound =
        bounds == null ? null : bounds.get(MetadataColumns.DELETE_FILE_PATH.fieldId());
    return bound == null ? 0 : Arrays.compareUnsigned(ByteBuffers.toByteArray(bound), name);
  }

  private Bounds boundsOf(String column) {
    return bounds().getOrDefault(column, Bounds.UNKNOWN);
  }

  private Map<String, Bounds> bounds() {
    Map<String, Bounds> known = bounds;
    if (known == null) {
      known = columns.bounds(file);
      bounds = known;
    }
    return known;
  }

  /** This file of rows, less those that {@code deletes} take out. */
  StoredFile less(List<Entry> deletes) {
    List<String> locations = Lists.map(deletes, Entry::location);
    // Readers remember what they know of a file by the object.
    StoredFile file = lastBuilt;
    if (!Lists.map(file.deletes(), DeleteFile::location).equals(locations)) {
      file = build(Lists.map(deletes, entry -> new DeleteFile(entry.location, entry.equalOn)));
      lastBuilt = file;
    }
    return file;
  }

  private StoredFile build(List<DeleteFile> deletes) {
    long rows = file.recordCount();
    return new StoredFile(
        location,
        file.fileSizeInBytes(),
        rows < 0 ? OptionalLong.empty() : OptionalLong.of(rows),
        constants,
        this::bounds,
        deletes);
  }

  /** Equal for entries that mean the same, though they stand in different manifests. */
  List<Object> identity() {
    return List.of(location, sequence, partition);
  }
}
