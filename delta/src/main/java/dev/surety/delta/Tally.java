package dev.surety.delta;

import dev.surety.core.plan.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The files whose rows a run of commits has added and removed. A file that did both is in none. */
final class Tally {
  private final Map<String, DataFile> files = new LinkedHashMap<>();
  private final Map<String, Integer> counts = new HashMap<>();
  private final List<DataFile> feed = new ArrayList<>();

  /** Counts a commit, given the table as it was before it. */
  void count(LogEntry entry, Replay before) {
    if (!entry.feed().isEmpty()) {
      // The feed then tells the commit's whole change.
      feed.addAll(entry.feed());
      return;
    }
    // A commit may remove a file that is gone, or add one that is there. Neither changes a row.
    Set<String> gone = new HashSet<>();
    for (DataFile file : entry.removed()) {
      if (gone.add(file.location()) && file.changesRows()) {
        // Only the action that added it is sure to have its partition and statistics.
        before.file(file.location()).ifPresent(live -> count(live, -1));
      }
    }
    Set<String> come = new HashSet<>();
    for (DataFile file : entry.added()) {
      boolean absent = gone.contains(file.location()) || before.file(file.location()).isEmpty();
      if (come.add(file.location()) && absent && file.changesRows()) {
        count(file, 1);
      }
    }
  }

  private void count(DataFile file, int sign) {
    files.put(file.location(), file);
    counts.merge(file.location(), sign, Integer::sum);
  }

  List<DataFile> added() {
    return withSign(1);
  }

  List<DataFile> removed() {
    return withSign(-1);
  }

  List<DataFile> feed() {
    return feed;
  }

  private List<DataFile> withSign(int sign) {
    return Lists.flatMap(
        files.values(),
        file ->
            Collections.nCopies(Math.max(0, sign * counts.getOrDefault(file.location(), 0)), file));
  }
}
