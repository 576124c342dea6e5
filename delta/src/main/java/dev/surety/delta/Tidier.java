package dev.surety.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.core.plan.Lists;
import dev.surety.core.store.Folder;
import dev.surety.core.store.LocalFolder;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Deletes what no version within the retention needs.
 *
 * <p>Take the last version that was committed before the retention began. A file that is older than
 * that by more than a write can take was committed by then or never will be. So it is needed only
 * if that version holds it, or one of today does.
 */
final class Tidier {
  /** A commit is refused if one of its files is older. */
  static final Duration LONGEST_WRITE = Duration.ofHours(20);

  /** The longest write, and room for clocks that differ. */
  private static final Duration GRACE = Duration.ofDays(1);

  /** Its time tells every process when the last one tidied. */
  private static final String MARKER = LogListing.FOLDER + "_surety_tidied";

  private static final int ROUNDS_PER_RETENTION = 100;

  private final Log log;
  private final Folder folder;

  Tidier(Log log) {
    this.log = log;
    this.folder = log.folder();
  }

  void tidy(Duration retention) throws IOException {
    Instant now = Instant.now();
    if (retention.getSeconds() >= now.getEpochSecond()) {
      return;
    }
    Instant due = now.minus(retention.dividedBy(ROUNDS_PER_RETENTION));
    if (folder.modified(MARKER).filter(due::isBefore).isPresent()) {
      return;
    }
    Optional<Snapshot> latest = log.latest();
    if (latest.isEmpty() || !latest.get().properties().containsKey(CommitText.LAST_COMMIT)) {
      return;
    }
    folder.write(MARKER, new byte[0]);
    Instant cutoff = now.minus(retention);
    LogListing listing = new LogListing(folder);
    List<Long> expired = new ArrayList<>();
    for (long version : listing.commits().headSet(latest.get().number(), true)) {
      if (!isOlder(LogListing.commit(version), cutoff)) {
        break;
      }
      expired.add(version);
    }
    Optional<Snapshot> oldest =
        expired.isEmpty() ? Optional.empty() : log.at(expired.get(expired.size() - 1));
    if (oldest.isPresent()) {
      deleteData(expired, oldest.get(), listing, cutoff.minus(GRACE));
      deleteLog(listing, Math.min(oldest.get().number(), lastCommit(latest.get())));
    }
  }

  /** The log must go on reaching it, or a foreign write could not be ruled out. */
  private static long lastCommit(Snapshot latest) {
    return Long.parseLong(latest.properties().getOrDefault(CommitText.LAST_COMMIT, "0"));
  }

  private void deleteData(List<Long> expired, Snapshot oldest, LogListing listing, Instant litter)
      throws IOException {
    Set<String> removed = new HashSet<>();
    for (long version : expired) {
      log.entry(version).ifPresent(entry -> removed.addAll(fileNames(entry.removed())));
    }
    List<String> candidates =
        Lists.concat(
            new OwnFiles(folder).own(), Lists.filter(listing.names(), LocalFolder::isUnfinished));
    Snapshot latest = log.latest().orElse(oldest);
    if (!latest.version().table().equals(oldest.version().table())) {
      return;
    }
    Set<String> held = fileNames(Lists.concat(oldest.live().values(), latest.live().values()));
    for (String path : candidates) {
      String name = fileName(path);
      if (!held.contains(name) && (removed.contains(name) || isOlder(path, litter))) {
        folder.delete(path);
      }
    }
  }

  private static Set<String> fileNames(Collection<DataFile> files) {
    return new HashSet<>(Lists.map(files, file -> fileName(file.location())));
  }

  /** Ours are unique. A folder has many spellings, through links or on a disk that ignores case. */
  private static String fileName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** Cuts the log at a checkpoint, and never past the one that other readers start from. */
  private void deleteLog(LogListing listing, long oldestNeeded) throws IOException {
    long pointed =
        folder
            .read(Checkpoints.POINTER)
            .map(content -> Json.read(new String(content, UTF_8)).number("version"))
            .orElse(oldestNeeded);
    Map.Entry<Long, List<String>> checkpoint =
        listing.checkpoints().floorEntry(Math.min(oldestNeeded, pointed));
    List<String> old = checkpoint == null ? List.of() : listing.before(checkpoint.getKey());
    if (checkpoint != null
        && !old.isEmpty()
        && Checkpoints.isReadable(folder, checkpoint.getValue())) {
      for (String name : old) {
        folder.delete(name);
      }
    }
  }

  private boolean isOlder(String name, Instant cutoff) throws IOException {
    return folder.modified(name).filter(time -> !time.isAfter(cutoff)).isPresent();
  }
}
