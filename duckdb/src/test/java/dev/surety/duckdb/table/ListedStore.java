package dev.surety.duckdb.table;

import dev.surety.core.plan.Literal;
import dev.surety.core.store.Commit;
import dev.surety.core.store.Field;
import dev.surety.core.store.FileChanges;
import dev.surety.core.store.StoredFile;
import dev.surety.core.store.TableState;
import dev.surety.core.store.TableStore;
import dev.surety.core.store.Version;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A table of files on disk, whose log a test writes by hand. */
final class ListedStore implements TableStore {
  List<Field> fields = List.of();
  List<StoredFile> files = List.of();
  FileChanges changes = FileChanges.lost("its log is gone");
  final Set<String> fetched = new HashSet<>();

  @Override
  public String label() {
    return "listed";
  }

  @Override
  public Optional<TableState> latest() {
    return Optional.of(new PlainState(new Version("t", "1"), fields, List.of(), files, Map.of()));
  }

  @Override
  public FileChanges changes(String earlierVersion, TableState state) {
    return changes;
  }

  @Override
  public Optional<String> foreignWrite(TableState state) {
    return Optional.empty();
  }

  @Override
  public Path fetch(String location, Path scratch) {
    fetched.add(location);
    return Path.of(location);
  }

  @Override
  public String put(Path file, Map<String, Literal> partition) {
    throw new UnsupportedOperationException();
  }

  @Override
  public TableState commit(Commit commit) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void tidy(Duration retention) {}
}
