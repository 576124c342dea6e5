package dev.surety.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.core.plan.Lists;
import dev.surety.core.store.LocalFolder;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.CloseableIterable;

/**
 * Expires old snapshots, and deletes the files that Surety wrote and no version has used within the
 * retention. Since a busy table's snapshots go before that, a list beside its metadata remembers
 * since when each such file has been unused.
 */
final class Tidier {
  /** Every commit writes, and every reader parses, the whole list of snapshots. */
  static final int MOST_SNAPSHOTS = 100;

  private static final int RUNS_PER_RETENTION = 8;
  private static final Duration FOR_EVER = Duration.ofDays(365_000);

  /** Where no lock is held, and writers' clocks may differ, no file is deleted sooner. */
  private static final Duration LEAST_WITHOUT_LOCK = Duration.ofHours(1);

  private final Home home;
  private final String folder;
  private final long retention;
  private final long now;

  Tidier(Home home, String folder, Duration retention, long now) {
    this.home = home;
    this.folder = folder;
    Duration least = Storage.isLocal(folder) ? Duration.ZERO : LEAST_WITHOUT_LOCK;
    this.retention =
        Collections.min(List.of(Collections.max(List.of(retention, least)), FOR_EVER)).toMillis();
    this.now = now;
  }

  /** The snapshots that a commit drops to keep their number down. */
  static Collection<Long> surplus(TableMetadata table) {
    List<Snapshot> all = table.snapshots();
    return unnamed(table, all.subList(0, Math.max(0, all.size() - MOST_SNAPSHOTS)));
  }

  private static Collection<Long> unnamed(TableMetadata table, List<Snapshot> snapshots) {
    Set<Long> ids = new HashSet<>(Lists.map(snapshots, Snapshot::snapshotId));
    table.refs().values().forEach(ref -> ids.remove(ref.snapshotId()));
    return mayCollect(table) ? ids : Set.of();
  }

  static boolean mayCollect(TableMetadata table) {
    return table.propertyAsBoolean(TableProperties.GC_ENABLED, TableProperties.GC_ENABLED_DEFAULT);
  }

  boolean isDue(long lastRun) {
    return Math.abs(now - lastRun) >= retention / RUNS_PER_RETENTION;
  }

  /** When any process last tidied the table. */
  long lastRun() {
    return readList(1).getOrDefault(TableFiles.UNUSED_LIST, 0L);
  }

  /** Must be called under the table's lock. Returns whether it got to the end. */
  boolean run() {
    TableMetadata table = home.refresh();
    if (table == null || !LastWrite.isIn(table) || !mayCollect(table)) {
      return false;
    }
    Collection<Long> expired = expired(table);
    if (!expired.isEmpty()) {
      try {
        home.swap(table, TableMetadata.buildFrom(table).removeSnapshots(expired).build());
      } catch (CommitFailedException e) {
        return false;
      }
      table = home.refresh();
    }
    if (table == null || table.currentSnapshot() == null) {
      return false;
    }
    sweep(table);
    return true;
  }

  /** Those that were not current at any time within the retention. */
  private Collection<Long> expired(TableMetadata table) {
    List<Snapshot> all = table.snapshots();
    int old = 0;
    while (old + 1 < all.size() && all.get(old + 1).timestampMillis() <= now - retention) {
      old++;
    }
    return unnamed(table, all.subList(0, old));
  }

  private void sweep(TableMetadata table) {
    Set<String> used = used(table);
    // What no listed snapshot uses was out of use when the unbroken part of the history began.
    long historyStart =
        table.snapshotLog().isEmpty() ? now : table.snapshotLog().get(0).timestampMillis();
    Map<String, Long> known = readList(Long.MAX_VALUE);
    StringBuilder list = new StringBuilder(now + " " + TableFiles.UNUSED_LIST + "\n");
    for (String location : Storage.list(home.io(), folder)) {
      String name = Storage.nameOf(location);
      if (!used.contains(name) && isSettled(location, table)) {
        long since =
            known.getOrDefault(name, Math.max(historyStart, TableFiles.writtenAt(name).orElse(0)));
        if (since <= now - retention) {
          home.io().deleteFile(location);
        } else {
          list.append(since).append(' ').append(name).append('\n');
        }
      }
    }
    try (OutputStream out = home.io().newOutputFile(listLocation()).createOrOverwrite()) {
      out.write(list.toString().getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Whether the file is this table's to delete, and no commit can still come to use it. One that
   * can succeed began after the current version was made, and wrote its files later still.
   */
  private boolean isSettled(String location, TableMetadata table) {
    String name = Storage.nameOf(location);
    // Not those of a table in a folder below, whose names would look the same.
    if (!isDirectlyIn(location, "data") && !isDirectlyIn(location, "metadata")) {
      return false;
    }
    long current = table.currentSnapshot().timestampMillis();
    if (Storage.isLocal(location) && LocalFolder.isUnfinished(name)) {
      long modified = Storage.local(location).toFile().lastModified();
      return modified < current - LEAST_WITHOUT_LOCK.toMillis();
    }
    long number = TableFiles.metadataNumber(name);
    return number >= 0
        ? number < TableFiles.metadataNumber(Storage.nameOf(table.metadataFileLocation()))
        : TableFiles.writtenAt(name).orElse(Long.MAX_VALUE) < current;
  }

  private boolean isDirectlyIn(String location, String subfolder) {
    String expected = folder + "/" + subfolder + "/" + Storage.nameOf(location);
    return Storage.isLocal(folder)
        ? Storage.local(location).equals(Storage.local(expected))
        : location.equals(expected);
  }

  /** By name, since one file's location can be spelt in several ways. */
  private Set<String> used(TableMetadata table) {
    Set<String> names = new HashSet<>();
    table.previousFiles().forEach(entry -> names.add(Storage.nameOf(entry.file())));
    for (Snapshot snapshot : table.snapshots()) {
      names.add(Storage.nameOf(String.valueOf(snapshot.manifestListLocation())));
      for (ManifestFile manifest : snapshot.allManifests(home.io())) {
        if (names.add(Storage.nameOf(manifest.path()))
            && manifest.content() == ManifestContent.DATA) {
          try (CloseableIterable<String> paths = ManifestFiles.readPaths(manifest, home.io())) {
            paths.forEach(path -> names.add(Storage.nameOf(path)));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        }
      }
    }
    return names;
  }

  /** The list's first line names itself. Losing any of it only makes files stay longer. */
  private Map<String, Long> readList(long lines) {
    Map<String, Long> times = new HashMap<>();
    try (BufferedReader in =
        new BufferedReader(
            new InputStreamReader(home.io().newInputFile(listLocation()).newStream(), UTF_8))) {
      in.lines()
          .limit(lines)
          .map(line -> line.split(" ", 2))
          .filter(parts -> parts.length == 2)
          .forEach(parts -> times.put(parts[1], Long.parseLong(parts[0])));
      return times;
    } catch (IOException | NotFoundException | NumberFormatException e) {
      return Map.of();
    }
  }

  private String listLocation() {
    return folder + "/metadata/" + TableFiles.UNUSED_LIST;
  }
}
