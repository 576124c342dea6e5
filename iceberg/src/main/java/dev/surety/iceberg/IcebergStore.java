package dev.surety.iceberg;

import dev.surety.core.engine.RunException;
import dev.surety.core.engine.RunException.Kind;
import dev.surety.core.plan.Literal;
import dev.surety.core.store.Commit;
import dev.surety.core.store.FileChanges;
import dev.surety.core.store.TableState;
import dev.surety.core.store.TableStore;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.annotation.Nullable;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.io.FileIO;

/** One Iceberg table. */
final class IcebergStore implements TableStore {
  private static final Pattern LATER_FORMAT = Pattern.compile("unsupported version (\\d+)");

  private final String label;
  private final Home home;
  private final Secrets secrets;
  @Nullable private IcebergState last;
  private boolean foundVacant;
  private long lastTidied;

  IcebergStore(String label, Home home, Secrets secrets) {
    this.label = label;
    this.home = home;
    this.secrets = secrets;
  }

  @Override
  public String label() {
    return label;
  }

  @Override
  public synchronized Optional<TableState> latest() {
    return Optional.ofNullable(reading(this::refresh));
  }

  @Nullable
  private IcebergState refresh() {
    TableMetadata metadata = home.refresh();
    if (metadata == null) {
      last = null;
    } else if (last == null || last.metadata() != metadata) {
      last = new IcebergState(label, metadata, home.io(), last);
      foundVacant = false;
    }
    return last;
  }

  @Override
  public FileChanges changes(String earlierVersion, TableState state) {
    return reading(() -> Difference.since(earlierVersion, (IcebergState) state));
  }

  @Override
  public Optional<String> foreignWrite(TableState state) {
    return LastWrite.foreignSince((IcebergState) state);
  }

  @Override
  public Path fetch(String location, Path scratch) {
    if (Storage.isLocal(location)) {
      return Storage.local(location);
    }
    return reading(
        () -> {
          Path copy = scratch.resolve(UUID.randomUUID() + ".parquet");
          try (InputStream in = io().newInputFile(location).newStream()) {
            Files.copy(in, copy);
            return copy;
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  private synchronized FileIO io() {
    if (last == null) {
      refresh();
    }
    return home.io();
  }

  /** All files share one folder, since Iceberg takes partitions from its manifests alone. */
  @Override
  public synchronized String put(Path file, Map<String, Literal> partition) {
    return writing(
        () -> {
          String location =
              folder(last == null && !foundVacant ? refresh() : last)
                  + "/data/"
                  + TableFiles.newDataFile();
          try {
            PartialStatistics.dropFrom(file);
            if (Storage.isLocal(location)) {
              new LocalFile(location).take(file);
            } else {
              try (OutputStream out = home.io().newOutputFile(location).createOrOverwrite()) {
                Files.copy(file, out);
              }
              Files.delete(file);
            }
            return location;
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  /** Where to write. A new table's folder must hold nothing else. */
  private String folder(@Nullable IcebergState current) {
    String folder = home.folder(current == null ? null : current.metadata());
    if (current == null && !foundVacant) {
      for (String location : Storage.list(home.io(), folder)) {
        if (!TableFiles.mayPrecedeTable(Storage.nameOf(location))) {
          if (home.refresh() != null) {
            throw conflict();
          }
          throw new RunException(
              Kind.WRITE_FAILED,
              label
                  + " is no Iceberg table, and none is made where there is other data: "
                  + location);
        }
      }
      foundVacant = true;
    }
    return folder;
  }

  @Override
  public synchronized TableState commit(Commit commit) {
    foundVacant = false;
    TableMetadata committed =
        writing(
            () -> {
              String folder = folder(baseOf(commit));
              return FolderLock.holding(folder, () -> swap(commit, folder));
            });
    // Not the newest version, which may already be another writer's.
    last =
        guarded(
            Kind.COMMIT_UNKNOWN,
            "cannot be read after its commit",
            () -> new IcebergState(label, committed, home.io(), last));
    return last;
  }

  /** The newest version, if it is the commit's base but for history that was tidied away. */
  @Nullable
  private IcebergState baseOf(Commit commit) {
    IcebergState newest = refresh();
    if (!Optional.<TableState>ofNullable(newest)
        .map(IcebergStore::gist)
        .equals(commit.base().map(IcebergStore::gist))) {
      throw conflict();
    }
    return newest;
  }

  private static List<Object> gist(TableState state) {
    return List.of(
        state.version(), state.properties(), ((IcebergState) state).metadata().defaultSpecId());
  }

  private TableMetadata swap(Commit commit, String folder) {
    IcebergState base = baseOf(commit);
    TableMetadata next = new NextVersion(label, home, folder, commit).after(base);
    try {
      home.swap(base == null ? null : base.metadata(), next);
    } catch (CommitFailedException | AlreadyExistsException | Home.NotCommitted e) {
      throw e;
    } catch (RuntimeException | LinkageError e) {
      throw secrets.failure(
          Kind.COMMIT_UNKNOWN, "the commit to " + label + " may or may not have happened", e);
    }
    return next;
  }

  private RunException conflict() {
    return new RunException(Kind.CONFLICT, "another writer committed to " + label + " first");
  }

  @Override
  public void tidy(Duration retention) {
    tidy(retention, System.currentTimeMillis());
  }

  synchronized void tidy(Duration retention, long now) {
    guarded(
        Kind.WRITE_FAILED,
        "cannot be tidied",
        () -> {
          IcebergState state = last == null ? refresh() : last;
          if (state == null || !LastWrite.isIn(state.metadata())) {
            return false;
          }
          String folder = home.folder(state.metadata());
          Tidier tidier = new Tidier(home, folder, retention, now);
          if (tidier.isDue(lastTidied)) {
            lastTidied = tidier.lastRun();
          }
          if (!tidier.isDue(lastTidied)) {
            return false;
          }
          lastTidied = now;
          return FolderLock.holding(folder, tidier::run);
        });
  }

  private <T> T reading(Supplier<T> work) {
    return guarded(Kind.BAD_INPUT, "cannot be read", work);
  }

  private <T> T writing(Supplier<T> work) {
    return guarded(Kind.WRITE_FAILED, "cannot be written", work);
  }

  private <T> T guarded(Kind kind, String what, Supplier<T> work) {
    try {
      return work.get();
    } catch (RunException e) {
      throw e;
    } catch (CommitFailedException | AlreadyExistsException e) {
      throw conflict();
    } catch (RuntimeException | LinkageError e) {
      Matcher later = LATER_FORMAT.matcher(String.valueOf(e.getMessage()));
      if (later.find()) {
        throw new RunException(
            Kind.UNSUPPORTED,
            label
                + " has Iceberg's format version "
                + later.group(1)
                + ", and Surety reads only 1 and 2");
      }
      throw secrets.failure(kind, label + " " + what, e);
    }
  }
}
