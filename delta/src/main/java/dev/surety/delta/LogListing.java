package dev.surety.delta;

import dev.surety.core.plan.Lists;
import dev.surety.core.store.Folder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The commits and checkpoints that the log's folder held when it was listed. */
final class LogListing {
  static final String FOLDER = "_delta_log/";

  private static final int DIGITS = 20;
  private static final Pattern VERSIONED = Pattern.compile("\\d{20}\\..*");
  private static final Pattern CHECKPOINT =
      Pattern.compile("\\d+\\.checkpoint(?:\\.\\d{10}\\.(\\d{10}))?\\.parquet");

  private final List<String> names;
  private final NavigableMap<Long, List<String>> byVersion = new TreeMap<>();
  private final NavigableSet<Long> commits = new TreeSet<>();
  private final NavigableMap<Long, List<String>> checkpoints = new TreeMap<>();
  private boolean hasV2Checkpoint;

  LogListing(Folder folder) throws IOException {
    names = Lists.map(folder.list(FOLDER), name -> FOLDER + name);
    Map<String, List<String>> begun = new HashMap<>();
    for (String path : names) {
      String name = path.substring(FOLDER.length());
      if (!VERSIONED.matcher(name).matches()) {
        continue;
      }
      long version = Long.parseLong(name.substring(0, DIGITS));
      byVersion.computeIfAbsent(version, any -> new ArrayList<>()).add(path);
      Matcher checkpoint = CHECKPOINT.matcher(name);
      if (name.substring(DIGITS).equals(".json")) {
        commits.add(version);
      } else if (checkpoint.matches()) {
        long wanted = checkpoint.group(1) == null ? 1 : Long.parseLong(checkpoint.group(1));
        List<String> parts =
            begun.computeIfAbsent(version + " " + checkpoint.group(1), any -> new ArrayList<>());
        parts.add(path);
        if (parts.size() == wanted) {
          checkpoints.put(version, parts);
        }
      } else {
        hasV2Checkpoint |= name.startsWith(".checkpoint.", DIGITS);
      }
    }
  }

  static String commit(long version) {
    return name(version, ".json");
  }

  static String checkpoint(long version) {
    return name(version, ".checkpoint.parquet");
  }

  private static String name(long version, String ending) {
    String digits = Long.toString(version);
    return FOLDER + "0".repeat(DIGITS - digits.length()) + digits + ending;
  }

  List<String> names() {
    return names;
  }

  NavigableSet<Long> commits() {
    return commits;
  }

  /** The parts of each checkpoint that has them all. */
  NavigableMap<Long, List<String>> checkpoints() {
    return checkpoints;
  }

  boolean hasV2Checkpoint() {
    return hasV2Checkpoint;
  }

  /** Whether there is no trace of a version. */
  boolean isEmpty() {
    return byVersion.isEmpty();
  }

  /** The last version that is committed, or -1. */
  long newest() {
    return Math.max(
        commits.isEmpty() ? -1 : commits.last(),
        checkpoints.isEmpty() ? -1 : checkpoints.lastKey());
  }

  /** Every file of an earlier version, the oldest first. */
  List<String> before(long version) {
    return Lists.flatMap(byVersion.headMap(version).values(), files -> files);
  }
}
