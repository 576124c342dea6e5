package dev.surety.iceberg;

import dev.surety.core.plan.Lists;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.generic.GenericRecord;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.GenericManifestFile;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.avro.Avro;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** Reads manifests, which never change, and keeps those that the last versions have used. */
final class Manifests {
  private static final Schema SEQUENCES =
      new Schema(
          NestedField.required(0, "status", Types.IntegerType.get()),
          NestedField.optional(3, "sequence_number", Types.LongType.get()));
  private static final Integer DELETED = 2;

  private final Columns columns;
  private final Map<String, List<Entry>> known = new ConcurrentHashMap<>();

  Manifests(Columns columns) {
    this.columns = columns;
  }

  boolean suit(Columns other) {
    return columns.readAs(other);
  }

  void keepOnly(List<ManifestFile> manifests) {
    known.keySet().retainAll(new HashSet<>(Lists.map(manifests, ManifestFile::path)));
  }

  List<Entry> entries(ManifestFile manifest, TableMetadata metadata, FileIO io) {
    if (!manifest.hasAddedFiles() && !manifest.hasExistingFiles()) {
      return List.of();
    }
    return known.computeIfAbsent(manifest.path(), path -> read(manifest, metadata, io));
  }

  private List<Entry> read(ManifestFile manifest, TableMetadata metadata, FileIO io) {
    // Without a manifest list, which format 1 allows, only the manifest itself names its spec.
    ManifestFile listed =
        manifest.snapshotId() == null
            ? GenericManifestFile.copyOf(manifest).withSnapshotId(0L).build()
            : manifest;
    try (ManifestReader<? extends ContentFile<?>> reader =
        manifest.content() == ManifestContent.DATA
            ? ManifestFiles.read(listed, io, metadata.specsById())
            : ManifestFiles.readDeleteManifest(listed, io, metadata.specsById())) {
      boolean alike = manifest.minSequenceNumber() == manifest.sequenceNumber();
      List<Long> sequences = alike ? List.of() : sequences(manifest, io);
      List<Entry> entries = new ArrayList<>();
      for (ContentFile<?> file : reader) {
        long sequence = alike ? manifest.sequenceNumber() : sequences.get(entries.size());
        entries.add(new Entry(file, sequence, reader.spec(), columns));
      }
      return entries;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Those of the live entries, in order. The library keeps them to itself. */
  private static List<Long> sequences(ManifestFile manifest, FileIO io) throws IOException {
    List<Long> sequences = new ArrayList<>();
    try (CloseableIterable<GenericRecord> entries =
        Avro.read(io.newInputFile(manifest.path())).project(SEQUENCES).build()) {
      for (GenericRecord entry : entries) {
        if (!DELETED.equals(entry.get("status"))) {
          Long own = (Long) entry.get("sequence_number");
          sequences.add(own == null ? manifest.sequenceNumber() : own);
        }
      }
    }
    return sequences;
  }
}
