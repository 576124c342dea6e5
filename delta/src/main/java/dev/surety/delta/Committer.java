package dev.surety.delta;

import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Literal;
import dev.surety.core.store.Commit;
import dev.surety.core.store.Folder;
import dev.surety.core.store.StoredFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.annotation.Nullable;

/** Makes the next version of a table, or says for sure that it has not, or that it cannot tell. */
final class Committer {
  private final Log log;
  private final Folder folder;
  private volatile boolean foundVacant;

  Committer(Log log) {
    this.log = log;
    this.folder = log.folder();
  }

  String put(Path file, Map<String, Literal> partition) throws IOException {
    String name = OwnFiles.newName(partition);
    if (!foundVacant) {
      requireTableOrVacant();
      foundVacant = true;
    }
    folder.move(file, name);
    return name;
  }

  private void requireTableOrVacant() throws IOException {
    if (log.latest().isPresent()) {
      return;
    }
    List<String> others = new OwnFiles(folder).others();
    if (!others.isEmpty()) {
      throw refused(
          RunException.Kind.WRITE_FAILED,
          "it is no Delta table, and holds other data, such as " + Collections.min(others));
    }
  }

  Snapshot commit(Commit commit) throws IOException {
    Snapshot base = (Snapshot) commit.base().orElse(null);
    Optional<String> refusal =
        DeltaFormat.refusal(commit.fields(), commit.partitionedBy())
            .or(() -> base == null ? Optional.empty() : Features.against(commit, base));
    if (refusal.isPresent()) {
      throw refused(RunException.Kind.UNSUPPORTED, refusal.get());
    }
    byte[] content = CommitText.of(commit, base);
    Snapshot next = log.after(base, content);
    for (StoredFile file : commit.added()) {
      requireFresh(file.location());
    }
    if (base == null) {
      requireTableOrVacant();
    }
    // A free name is not enough: the table may have been replaced, or its log cleaned.
    if (base == null ? !new LogListing(folder).isEmpty() : !log.holds(base)) {
      throw conflict(next);
    }
    publish(content, base, next);
    return log.keep(next);
  }

  private void requireFresh(String location) throws IOException {
    Instant oldest = Instant.now().minus(Tidier.LONGEST_WRITE);
    if (folder.modified(location).filter(oldest::isBefore).isEmpty()) {
      throw refused(
          RunException.Kind.WRITE_FAILED,
          "its new file " + location + " is gone, or so old that it may be taken for litter");
    }
  }

  private void publish(byte[] content, @Nullable Snapshot base, Snapshot next) throws IOException {
    boolean created;
    try {
      created = folder.create(LogListing.commit(next.number()), content);
    } catch (Folder.UndecidedException e) {
      throw unknown(next, e.getMessage());
    }
    try {
      // A request that was sent twice finds its own file in the way.
      if (!created && !log.holds(next)) {
        throw conflict(next);
      }
      boolean overtaken =
          base == null ? new LogListing(folder).newest() > 0 && !isCurrent(next) : !log.holds(base);
      if (overtaken) {
        throw unknown(next, "the log was cleaned or replaced at that moment");
      }
    } catch (IOException | IllegalArgumentException | UnsupportedFeature e) {
      throw unknown(next, e.toString());
    }
  }

  private boolean isCurrent(Snapshot first) throws IOException {
    return log.latest()
        .filter(now -> now.version().table().equals(first.version().table()))
        .isPresent();
  }

  private RunException conflict(Snapshot next) {
    return refused(
        RunException.Kind.CONFLICT, "another writer came first to version " + next.number());
  }

  private RunException unknown(Snapshot next, @Nullable String cause) {
    return new RunException(
        RunException.Kind.COMMIT_UNKNOWN,
        folder.label() + ": version " + next.number() + " may or may not be committed: " + cause);
  }

  private RunException refused(RunException.Kind kind, String why) {
    return new RunException(kind, folder.label() + " was not written: " + why);
  }
}
