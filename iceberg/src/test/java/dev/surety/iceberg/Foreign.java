package dev.surety.iceberg;

import static java.util.Objects.requireNonNull;

import dev.surety.core.plan.Lists;
import dev.surety.core.store.StoredFile;
import dev.surety.core.store.TableState;
import dev.surety.core.store.TableStore;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/**
 * A table that Iceberg's own library writes. A store reads no row, so the rows of its files, each
 * just an id, are kept here.
 */
final class Foreign {
  static final Schema SCHEMA =
      new Schema(
          NestedField.optional(1, "id", Types.IntegerType.get()),
          NestedField.optional(2, "part", Types.IntegerType.get()),
          NestedField.optional(3, "x", Types.DoubleType.get()));

  final Table table;
  final TableStore store;
  private final Map<String, List<Integer>> ids = new HashMap<>();
  private final Map<String, String> targets = new HashMap<>();

  Foreign(Path folder, int formatVersion) {
    Configuration configuration = new Configuration();
    table =
        new HadoopTables(configuration)
            .create(
                SCHEMA,
                PartitionSpec.unpartitioned(),
                Map.of(
                    "format-version",
                    "" + formatVersion,
                    "commit.manifest.min-count-to-merge",
                    "4"),
                "file:" + folder);
    store = new IcebergFormat().at(folder.toString(), Map.of());
  }

  TableState latest() {
    return store.latest().orElseThrow();
  }

  private String path(List<Integer> content) {
    String path = table.location() + "/data/" + ids.size() + ".parquet";
    ids.put(path, content);
    return path;
  }

  private static Metrics metrics(List<Integer> content) {
    Types.IntegerType type = Types.IntegerType.get();
    return new Metrics(
        (long) content.size(),
        null,
        null,
        Map.of(1, 0L),
        null,
        Map.of(1, Conversions.toByteBuffer(type, Collections.min(content))),
        Map.of(1, Conversions.toByteBuffer(type, Collections.max(content))));
  }

  DataFiles.Builder data(PartitionSpec spec, List<Integer> content) {
    return DataFiles.builder(spec)
        .withPath(path(content))
        .withFileSizeInBytes(1)
        .withMetrics(metrics(content));
  }

  DataFile data(int part, List<Integer> content) {
    DataFiles.Builder file = data(table.spec(), content);
    return (table.spec().isPartitioned() ? file.withPartitionPath("part=" + part) : file).build();
  }

  /** Deletes in the partition of {@code data}, or in all if that is null. */
  DeleteFile equalityDeletes(@Nullable DataFile data, List<Integer> content) {
    return deletesBeside(data)
        .ofEqualityDeletes(1)
        .withPath(path(content))
        .withMetrics(metrics(content))
        .build();
  }

  DeleteFile positionDelete(DataFile data, int position, boolean withBounds) {
    String path = path(List.of(position));
    targets.put(path, data.path().toString());
    Map<Integer, ByteBuffer> bounds =
        withBounds
            ? Map.of(
                MetadataColumns.DELETE_FILE_PATH.fieldId(),
                Conversions.toByteBuffer(Types.StringType.get(), data.path()))
            : null;
    return deletesBeside(data)
        .ofPositionDeletes()
        .withPath(path)
        .withMetrics(new Metrics(1L, null, null, null, null, bounds, bounds))
        .build();
  }

  private FileMetadata.Builder deletesBeside(@Nullable DataFile data) {
    PartitionSpec spec = requireNonNull(table.specs().get(data == null ? 0 : data.specId()));
    FileMetadata.Builder file = FileMetadata.deleteFileBuilder(spec).withFileSizeInBytes(1);
    return data != null && spec.isPartitioned() ? file.withPartition(data.partition()) : file;
  }

  List<FileScanTask> scan() {
    List<FileScanTask> tasks = new ArrayList<>();
    table.newScan().planFiles().forEach(tasks::add);
    tasks.sort(Comparator.comparing(task -> task.file().path().toString()));
    return tasks;
  }

  /** The rows as Iceberg's library plans them. */
  List<Integer> rows(FileScanTask task) {
    return rows(
        task.file().path().toString(), Lists.map(task.deletes(), file -> file.path().toString()));
  }

  List<Integer> rows(List<StoredFile> files) {
    return Lists.flatMap(
        files,
        file -> rows(file.location(), Lists.map(file.deletes(), deletes -> deletes.location())));
  }

  private List<Integer> rows(String file, List<String> deletes) {
    List<Integer> all = requireNonNull(ids.get(file));
    List<Integer> live = new ArrayList<>();
    for (int position = 0; position < all.size(); position++) {
      boolean deleted = false;
      for (String path : deletes) {
        List<Integer> listed = requireNonNull(ids.get(path));
        deleted |=
            targets.containsKey(path)
                ? file.equals(targets.get(path)) && listed.contains(position)
                : listed.contains(all.get(position));
      }
      if (!deleted) {
        live.add(all.get(position));
      }
    }
    return live;
  }
}
