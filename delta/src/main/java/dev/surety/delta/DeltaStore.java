package dev.surety.delta;

import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Literal;
import dev.surety.core.store.Commit;
import dev.surety.core.store.FileChanges;
import dev.surety.core.store.Folder;
import dev.surety.core.store.LocalFolder;
import dev.surety.core.store.TableState;
import dev.surety.core.store.TableStore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** One Delta table. It hands out the work, and words what goes wrong. */
final class DeltaStore implements TableStore {
  private final Folder folder;
  private final Log log;
  private final Committer committer;

  DeltaStore(Folder folder, Map<String, String> options) {
    this.folder = folder;
    log = new Log(folder, new Partitions(options));
    committer = new Committer(log);
  }

  @Override
  public String label() {
    return folder.label();
  }

  @Override
  public Optional<TableState> latest() {
    return reading(log::latest).map(TableState.class::cast);
  }

  @Override
  public FileChanges changes(String earlierVersion, TableState state) {
    return reading(() -> new History(log).changes(earlierVersion, (Snapshot) state));
  }

  @Override
  public Optional<String> foreignWrite(TableState state) {
    return reading(() -> new History(log).foreignWrite((Snapshot) state));
  }

  @Override
  public Path fetch(String location, Path scratch) {
    return reading(() -> folder.fetch(location, scratch));
  }

  @Override
  public String put(Path file, Map<String, Literal> partition) {
    return writing(() -> committer.put(file, partition));
  }

  @Override
  public TableState commit(Commit commit) {
    Snapshot made = writing(() -> committer.commit(commit));
    if (Checkpoints.isDue(made)) {
      try {
        Checkpoints.write(folder, made.number());
      } catch (Exception | LinkageError e) {
        // The commit stands, and the next checkpoint makes up for this one. The library is in
        // Scala, and throws checked exceptions that it does not declare.
        System.getLogger(DeltaStore.class.getName())
            .log(System.Logger.Level.DEBUG, "no checkpoint of " + label(), e);
      }
    }
    return made;
  }

  @Override
  public void tidy(Duration retention) {
    guarded(
        RunException.Kind.WRITE_FAILED,
        " was not tidied: ",
        () -> {
          new Tidier(log).tidy(retention);
          return true;
        });
  }

  private interface Work<T> {
    T run() throws IOException;
  }

  private <T> T reading(Work<T> work) {
    return guarded(RunException.Kind.BAD_INPUT, " cannot be read as a Delta table: ", work);
  }

  private <T> T writing(Work<T> work) {
    return guarded(RunException.Kind.WRITE_FAILED, " was not written: ", work);
  }

  private <T> T guarded(RunException.Kind kind, String failure, Work<T> work) {
    try {
      return work.run();
    } catch (UnsupportedFeature e) {
      throw new RunException(
          RunException.Kind.UNSUPPORTED,
          label() + " is a Delta table that Surety cannot read, since it uses " + e.getMessage(),
          e);
    } catch (IOException e) {
      throw new RunException(kind, label() + failure + LocalFolder.inWords(e), e);
    } catch (IllegalArgumentException e) {
      throw new RunException(kind, label() + failure + e.getMessage(), e);
    }
  }
}
