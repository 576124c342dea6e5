package dev.surety.iceberg;

import dev.surety.core.plan.Lists;
import dev.surety.core.store.StoredFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Some delete files, by the partitions that they reach. */
final class Deletes {
  private final List<Entry> global = new ArrayList<>();
  private final Map<List<Object>, List<Entry>> byPartition = new HashMap<>();

  Deletes(List<Entry> entries) {
    for (Entry entry : entries) {
      if (entry.isGlobal()) {
        global.add(entry);
      } else {
        byPartition.computeIfAbsent(entry.partition(), key -> new ArrayList<>()).add(entry);
      }
    }
  }

  boolean isEmpty() {
    return global.isEmpty() && byPartition.isEmpty();
  }

  /** Those that may take rows out of a file. */
  List<Entry> from(Entry data) {
    if (isEmpty()) {
      return List.of();
    }
    return Lists.filter(
        Lists.concat(global, byPartition.getOrDefault(data.partition(), List.of())),
        deletes -> deletes.mayDeleteFrom(data));
  }

  StoredFile applyTo(Entry data) {
    return data.less(from(data));
  }
}
