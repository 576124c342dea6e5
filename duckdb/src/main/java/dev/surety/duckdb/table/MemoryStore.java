package dev.surety.duckdb.table;

import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.store.Commit;
import dev.surety.core.store.Field;
import dev.surety.core.store.FileChanges;
import dev.surety.core.store.StoredFile;
import dev.surety.core.store.TableState;
import dev.surety.core.store.TableStore;
import dev.surety.core.store.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.WeakHashMap;
import javax.annotation.Nullable;

/** A table on the JVM's heap. It remembers its last few changes, and no two are one table. */
public final class MemoryStore implements TableStore {
  private static final int MOST_STEPS = 256;

  /** A change and the compaction after it, which those downstream have yet to read. */
  private static final int FEWEST_STEPS = 2;

  /** History may take this many bytes, or as many as the table itself. */
  private static final long SPARE_BYTES = 16 << 20;

  private final String identity = UUID.randomUUID().toString();

  /**
   * The key is the very string that a {@link StoredFile} holds. So a file lasts while some version
   * that is still in use holds it, and no longer.
   */
  private final Map<String, byte[]> contents = new WeakHashMap<>();

  private final Deque<FileChanges> history = new ArrayDeque<>();
  @Nullable private TableState state;
  private long version = -1;

  @Override
  public String label() {
    return "memory";
  }

  @Override
  public synchronized Optional<TableState> latest() {
    return Optional.ofNullable(state);
  }

  @Override
  public synchronized FileChanges changes(String earlierVersion, TableState later) {
    long oldest = version - history.size();
    long from = earlierVersion.matches("\\d{1,18}") ? Long.parseLong(earlierVersion) : -2;
    long to = Long.parseLong(later.version().number());
    if (from < oldest || from > to) {
      return FileChanges.lost("the changes since version " + earlierVersion + " are not kept");
    }
    List<FileChanges> steps =
        List.copyOf(history).subList((int) (from - oldest), (int) (to - oldest));
    return FileChanges.of(
        Lists.flatMap(steps, FileChanges::added),
        Lists.flatMap(steps, FileChanges::removed),
        List.of(),
        steps.size());
  }

  @Override
  public Optional<String> foreignWrite(TableState unused) {
    return Optional.empty();
  }

  @Override
  public Path fetch(String location, Path scratch) {
    byte[] bytes;
    synchronized (this) {
      bytes = Objects.requireNonNull(contents.get(location), location);
    }
    try {
      return Files.write(scratch.resolve(location), bytes);
    } catch (IOException e) {
      throw new RunException(RunException.Kind.RAISED, "cannot write a temporary file: " + e, e);
    }
  }

  @Override
  public String put(Path file, Map<String, Literal> partition) {
    String location = UUID.randomUUID() + ".parquet";
    try {
      byte[] bytes = Files.readAllBytes(file);
      Files.delete(file);
      synchronized (this) {
        contents.put(location, bytes);
      }
      return location;
    } catch (IOException e) {
      throw new RunException(
          RunException.Kind.WRITE_FAILED, "cannot read a temporary file: " + e, e);
    }
  }

  @Override
  public synchronized TableState commit(Commit commit) {
    if (!commit.base().map(TableState::version).equals(latest().map(TableState::version))) {
      throw new RunException(
          RunException.Kind.CONFLICT, "another writer changed the table in memory first");
    }
    Set<String> removed = Set.copyOf(Lists.map(commit.removed(), StoredFile::location));
    List<StoredFile> files = new ArrayList<>(latest().map(TableState::files).orElse(List.of()));
    files.removeIf(file -> removed.contains(file.location()));
    files.addAll(commit.added());
    Map<String, String> properties =
        new HashMap<>(latest().map(TableState::properties).orElse(Map.of()));
    properties.putAll(commit.properties());
    if (state == null || !shape(state.fields()).equals(shape(commit.fields()))) {
      history.clear();
    } else {
      remember(commit, Math.max(SPARE_BYTES, bytes(files)));
    }
    Version next = new Version(identity, Long.toString(++version));
    state = new PlainState(next, commit.fields(), commit.partitionedBy(), files, properties);
    return state;
  }

  private static List<?> shape(List<Field> fields) {
    return Lists.map(fields, field -> List.of(field.name(), field.type().sql(), field.id()));
  }

  private void remember(Commit commit, long allowance) {
    history.add(
        commit.changesRows()
            ? FileChanges.of(commit.added(), commit.removed(), List.of(), 1)
            : FileChanges.of(List.of(), List.of(), List.of(), 1));
    long held = history.stream().mapToLong(step -> bytes(step.removed())).sum();
    while (history.size() > MOST_STEPS || (history.size() > FEWEST_STEPS && held > allowance)) {
      held -= bytes(history.remove().removed());
    }
  }

  private static long bytes(List<StoredFile> files) {
    return files.stream().mapToLong(StoredFile::bytes).sum();
  }

  /** History is bounded by its size, not by its age. */
  @Override
  public void tidy(Duration retention) {}

  /** How many files are not yet garbage. */
  synchronized int fileCount() {
    return contents.size();
  }
}
