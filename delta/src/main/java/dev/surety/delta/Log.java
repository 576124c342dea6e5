package dev.surety.delta;

import dev.surety.core.store.Folder;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import javax.annotation.Nullable;

/**
 * Reads the versions of a table. It keeps the last few, and then reads only the commits after them.
 *
 * <p>Every writer cleans a log from its oldest commit on. So while a commit is there, a missing
 * successor is one that has not been made.
 */
final class Log {
  private static final int KEPT = 4;

  /** A log that is cleaned while it is read seems to have a gap. */
  private static final int ATTEMPTS = 3;

  private final Folder folder;
  private final Partitions partitions;
  private final NavigableMap<Long, Snapshot> kept = new TreeMap<>();

  Log(Folder folder, Partitions partitions) {
    this.folder = folder;
    this.partitions = partitions;
  }

  Folder folder() {
    return folder;
  }

  Partitions partitions() {
    return partitions;
  }

  synchronized Optional<Snapshot> latest() throws IOException {
    Optional<Snapshot> quick = fromKept(Long.MAX_VALUE);
    if (quick.isPresent()) {
      return quick;
    }
    for (int attempt = 1; ; attempt++) {
      LogListing listing = new LogListing(folder);
      if (listing.isEmpty()) {
        return Optional.empty();
      }
      try {
        return Optional.of(load(listing));
      } catch (IllegalArgumentException e) {
        if (attempt == ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  private Snapshot load(LogListing listing) throws IOException {
    Replay replay = fromCheckpoint(listing, Long.MAX_VALUE);
    if (replay.version() >= Math.max(0, listing.newest())) {
      return keep(replay.snapshot(partitions));
    }
    if (listing.hasV2Checkpoint()) {
      throw Features.refuse("v2Checkpoint");
    }
    throw new IllegalArgumentException(LogListing.commit(replay.version() + 1) + " is missing");
  }

  /** An earlier version, if the log still reaches it. */
  synchronized Optional<Snapshot> at(long version) throws IOException {
    Optional<Snapshot> quick = fromKept(version).filter(found -> found.number() == version);
    if (quick.isPresent()) {
      return quick;
    }
    Replay replay = fromCheckpoint(new LogListing(folder), version);
    return replay.version() == version
        ? Optional.of(keep(replay.snapshot(partitions)))
        : Optional.empty();
  }

  private Optional<Snapshot> fromKept(long limit) throws IOException {
    Map.Entry<Long, Snapshot> nearest = kept.floorEntry(limit);
    if (nearest == null) {
      return Optional.empty();
    }
    Snapshot start = nearest.getValue();
    Replay replay = null;
    if (start.number() < limit && has(start.number() + 1)) {
      replay = advance(new Replay(start), limit);
    }
    // Asked last, so that a cleaning in between is noticed too.
    if (!holds(start)) {
      kept.clear();
      return Optional.empty();
    }
    return Optional.of(replay == null ? start : keep(replay.snapshot(partitions)));
  }

  private Replay fromCheckpoint(LogListing listing, long limit) throws IOException {
    Replay replay = new Replay(null);
    NavigableMap<Long, List<String>> usable = listing.checkpoints().headMap(limit, true);
    for (long version : usable.descendingKeySet()) {
      try {
        List<Json> actions = Checkpoints.read(folder, usable.getOrDefault(version, List.of()));
        replay.apply(new LogEntry(version, fingerprint(version), actions, folder));
        break;
      } catch (IllegalArgumentException e) {
        // A damaged checkpoint is only a lost short cut, as long as there is another way.
        if (version == usable.firstKey() && !listing.commits().contains(0L)) {
          throw e;
        }
      }
    }
    return advance(replay, limit);
  }

  private Replay advance(Replay replay, long limit) throws IOException {
    while (replay.version() < limit) {
      Optional<LogEntry> next = entry(replay.version() + 1);
      if (next.isEmpty()) {
        break;
      }
      replay.apply(next.get());
    }
    return replay;
  }

  Optional<LogEntry> entry(long version) throws IOException {
    return folder.read(LogListing.commit(version)).map(content -> parse(version, content));
  }

  private LogEntry parse(long version, byte[] content) {
    try {
      List<Json> actions = Json.readAll(content);
      if (actions.isEmpty()) {
        throw new IllegalArgumentException("it is empty");
      }
      return new LogEntry(version, LogEntry.fingerprint(content), actions, folder);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(LogListing.commit(version) + ": " + e.getMessage(), e);
    }
  }

  /** The version that a commit would make of {@code base}. */
  Snapshot after(@Nullable Snapshot base, byte[] commit) {
    Replay replay = new Replay(base);
    replay.apply(parse(replay.version() + 1, commit));
    return replay.snapshot(partitions);
  }

  /** Whether the log has the very commit that made this version. */
  boolean holds(Snapshot snapshot) throws IOException {
    return !snapshot.fingerprint().equals(LogEntry.GONE)
        && fingerprint(snapshot.number()).equals(snapshot.fingerprint());
  }

  boolean has(long version) throws IOException {
    return folder.modified(LogListing.commit(version)).isPresent();
  }

  private String fingerprint(long version) throws IOException {
    return folder.read(LogListing.commit(version)).map(LogEntry::fingerprint).orElse(LogEntry.GONE);
  }

  synchronized Snapshot keep(Snapshot snapshot) {
    kept.put(snapshot.number(), snapshot);
    if (kept.size() > KEPT) {
      kept.pollFirstEntry();
    }
    return snapshot;
  }
}
