package dev.surety.iceberg;

import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Lists;
import dev.surety.core.store.FileChanges;
import dev.surety.core.store.StoredFile;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.annotation.Nullable;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.types.Types.NestedField;

/**
 * The change between two versions. It compares what their snapshots hold, and so trusts no
 * snapshot's account of itself, except that a compaction changes no row.
 */
final class Difference {
  private final IcebergState state;
  private final Map<List<Object>, StoredFile> files = new LinkedHashMap<>();
  private final Map<List<Object>, Integer> counts = new HashMap<>();

  private Difference(IcebergState state) {
    this.state = state;
  }

  static FileChanges since(String number, IcebergState state) {
    if (!IcebergState.isNumber(number)) {
      return FileChanges.lost("it never had a version " + number);
    }
    TableMetadata metadata = state.metadata();
    Optional<String> columns = changedColumn(IcebergState.digestIn(number), metadata);
    if (columns.isPresent()) {
      return FileChanges.lost(columns.get());
    }
    Long id = IcebergState.snapshotIn(number);
    Snapshot earlier = id == null ? null : metadata.snapshot(id);
    if (id != null && earlier == null) {
      return FileChanges.lost("its snapshot " + id + " has expired");
    }
    try {
      return new Difference(state).from(earlier);
    } catch (NotFoundException e) {
      return FileChanges.lost("the files of its snapshots since " + id + " are gone");
    } catch (RunException e) {
      return FileChanges.lost("an earlier snapshot cannot be read: " + e.getMessage());
    }
  }

  /** Old files are read with today's columns, which is right if each name still means the same. */
  private static Optional<String> changedColumn(String digest, TableMetadata metadata) {
    for (Schema earlier : metadata.schemas()) {
      if (Columns.digest(earlier).equals(digest)) {
        for (NestedField now : metadata.schema().columns()) {
          NestedField then = earlier.asStruct().caseInsensitiveField(now.name());
          if (then != null && then.fieldId() != now.fieldId()) {
            return Optional.of(
                "its column " + now.name() + " was replaced by another of that name");
          }
          if (then != null && !then.type().equals(now.type())) {
            return Optional.of("the type of its column " + now.name() + " has changed");
          }
        }
        return Optional.empty();
      }
    }
    return Optional.of("its columns have changed");
  }

  private FileChanges from(@Nullable Snapshot earlier) {
    List<Snapshot> ancestry = state.ancestry();
    int steps = earlier == null ? ancestry.size() : ancestry.indexOf(earlier);
    Snapshot end = state.metadata().currentSnapshot();
    // If earlier is no ancestor, as after a rollback, the two are simply compared.
    for (int i = 0; earlier != null && i < steps; i++) {
      if (DataOperations.REPLACE.equals(ancestry.get(i).operation())) {
        compare(ancestry.get(i), end);
        end = ancestry.get(i + 1);
      }
    }
    compare(earlier, end);
    return FileChanges.of(withSign(1), withSign(-1), List.of(), steps < 0 ? 1 : steps);
  }

  /** Reads only the manifests that the two do not share, unless their deletes differ. */
  private void compare(@Nullable Snapshot from, @Nullable Snapshot to) {
    if (Objects.equals(from, to)) {
      return;
    }
    List<ManifestFile> before = state.manifestsOf(from);
    List<ManifestFile> after = state.manifestsOf(to);
    Set<ManifestFile> shared = new HashSet<>(before);
    shared.retainAll(new HashSet<>(after));
    List<ManifestFile> gone = Lists.filter(before, manifest -> !shared.contains(manifest));
    List<ManifestFile> come = Lists.filter(after, manifest -> !shared.contains(manifest));
    Deletes differing =
        new Deletes(
            unpaired(
                state.entries(gone, ManifestContent.DELETES),
                state.entries(come, ManifestContent.DELETES)));
    List<Entry> touched =
        differing.isEmpty()
            ? List.of()
            : Lists.filter(
                state.entries(Lists.filter(after, shared::contains), ManifestContent.DATA),
                data -> !differing.from(data).isEmpty());
    count(Lists.concat(state.entries(gone, ManifestContent.DATA), touched), before, -1);
    count(Lists.concat(state.entries(come, ManifestContent.DATA), touched), after, 1);
  }

  private static List<Entry> unpaired(List<Entry> some, List<Entry> others) {
    Set<List<Object>> paired = new HashSet<>(Lists.map(some, Entry::identity));
    paired.retainAll(new HashSet<>(Lists.map(others, Entry::identity)));
    return Lists.filter(Lists.concat(some, others), entry -> !paired.contains(entry.identity()));
  }

  private void count(List<Entry> data, List<ManifestFile> snapshot, int sign) {
    if (data.isEmpty()) {
      return;
    }
    Deletes deletes = new Deletes(state.entries(snapshot, ManifestContent.DELETES));
    for (Entry entry : data) {
      List<Entry> applied = deletes.from(entry);
      List<Object> rows =
          List.of(
              entry.location(),
              entry.partition(),
              new HashSet<>(Lists.map(applied, Entry::location)));
      files.computeIfAbsent(rows, key -> entry.less(applied));
      counts.merge(rows, sign, Integer::sum);
    }
  }

  /** A table may list one file twice, and then has its rows twice. */
  private List<StoredFile> withSign(int sign) {
    return Lists.flatMap(
        files.entrySet(),
        file ->
            Collections.nCopies(
                Math.max(0, sign * counts.getOrDefault(file.getKey(), 0)), file.getValue()));
  }
}
