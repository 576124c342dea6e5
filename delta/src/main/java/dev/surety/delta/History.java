package dev.surety.delta;

import dev.surety.core.plan.Lists;
import dev.surety.core.store.FileChanges;
import dev.surety.core.store.StoredFile;
import dev.surety.core.store.Version;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** What happened to a table between two of its versions. */
final class History {
  private final Log log;

  History(Log log) {
    this.log = log;
  }

  FileChanges changes(String earlierVersion, Snapshot now) throws IOException {
    if (earlierVersion.equals(now.version().number())) {
      return FileChanges.of(List.of(), List.of(), List.of(), 0);
    }
    long from = Snapshot.numberOf(earlierVersion).orElse(-1);
    if (from < 0) {
      return FileChanges.lost("it never had a version " + earlierVersion);
    }
    if (from > now.number()) {
      return FileChanges.lost("it went back from version " + from + " to " + now.number());
    }
    try {
      Optional<Snapshot> start = log.at(from);
      if (start.isEmpty() || start.get().fingerprint().equals(LogEntry.GONE)) {
        return cleaned(from);
      }
      if (!start.get().version().equals(new Version(now.version().table(), earlierVersion))) {
        return rewritten(from);
      }
      return between(start.get(), now);
    } catch (UnsupportedFeature e) {
      return FileChanges.lost("its history uses " + e.getMessage());
    } catch (IllegalArgumentException e) {
      return FileChanges.lost("its history is damaged: " + e.getMessage());
    }
  }

  private FileChanges between(Snapshot start, Snapshot now) throws IOException {
    Replay replay = new Replay(start);
    Schema schema = start.schema();
    Tally tally = new Tally();
    while (replay.version() < now.number()) {
      Optional<LogEntry> entry = log.entry(replay.version() + 1);
      if (entry.isEmpty()) {
        return cleaned(replay.version() + 1);
      }
      tally.count(entry.get(), replay);
      replay.apply(entry.get());
      Schema next = replay.schema();
      Optional<String> broken = schema.brokenBy(next);
      if (broken.isPresent()) {
        return FileChanges.lost(broken.get() + " in version " + replay.version());
      }
      schema = next;
    }
    if (!replay.fingerprint().equals(now.fingerprint())) {
      return rewritten(now.number());
    }
    for (DataFile file : Lists.concat(tally.added(), tally.removed(), tally.feed())) {
      String location = file.location();
      if (!now.live().containsKey(location) && log.folder().modified(location).isEmpty()) {
        return FileChanges.lost("its file " + location + " was vacuumed");
      }
    }
    return FileChanges.of(
        describe(tally.added(), now),
        describe(tally.removed(), now),
        describe(tally.feed(), now),
        now.number() - start.number());
  }

  private List<StoredFile> describe(List<DataFile> files, Snapshot now) {
    return Lists.map(files, file -> file.describe(now.schema(), log.partitions()));
  }

  private static FileChanges cleaned(long version) {
    return FileChanges.lost("its log no longer reaches version " + version);
  }

  private static FileChanges rewritten(long version) {
    return FileChanges.lost(
        "it was replaced or restored: its version " + version + " is not the one that was read");
  }

  Optional<String> foreignWrite(Snapshot now) throws IOException {
    String recorded = now.properties().getOrDefault(CommitText.LAST_COMMIT, "");
    if (!recorded.matches("\\d{1,18}") || Long.parseLong(recorded) > now.number()) {
      return Optional.of("its version " + now.number() + " was not written by Surety");
    }
    long ours = Long.parseLong(recorded);
    Optional<LogEntry> own = log.entry(ours);
    if (own.isEmpty()) {
      return Optional.of("its log no longer reaches version " + ours + ", which Surety wrote");
    }
    // A clone has the properties of its origin, and a log of its own.
    if (!CommitText.isOurs(own.get())) {
      return Optional.of("its version " + ours + " was not written by Surety");
    }
    Schema schema = new Schema(own.get().only("metaData").orElse(now.metadata()));
    for (long version = ours + 1; version <= now.number(); version++) {
      Optional<LogEntry> entry = log.entry(version);
      if (entry.isEmpty()) {
        return Optional.of("its log no longer reaches version " + version);
      }
      Optional<String> changed = changedBy(entry.get(), schema);
      // Commits of ours follow only where a RESTORE has put back an earlier record.
      if (changed.isPresent() && !CommitText.isOurs(entry.get())) {
        String operation =
            entry.get().only("commitInfo").map(info -> info.texts().get("operation")).orElse("");
        return Optional.of(
            String.format(
                "another writer changed its %s in version %s%s",
                changed.get(), version, operation.isEmpty() ? "" : " (" + operation + ")"));
      }
    }
    return Optional.empty();
  }

  private static Optional<String> changedBy(LogEntry entry, Schema schema) {
    if (Lists.concat(entry.added(), entry.removed()).stream().anyMatch(DataFile::changesRows)) {
      return Optional.of("rows");
    }
    return entry
        .only("metaData")
        .map(schema::after)
        .flatMap(later -> schema.brokenBy(later).or(() -> later.brokenBy(schema)))
        .map(any -> "columns");
  }
}
