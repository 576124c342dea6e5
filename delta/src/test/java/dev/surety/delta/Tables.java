package dev.surety.delta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.store.Bounds;
import dev.surety.core.store.Commit;
import dev.surety.core.store.Field;
import dev.surety.core.store.StoredFile;
import dev.surety.core.store.TableState;
import dev.surety.core.store.TableStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import javax.annotation.Nullable;

/** Makes tables through the store. A format reads no rows, so any bytes do for a data file. */
final class Tables {
  static final List<Field> ID = List.of(field("id", Type.BIGINT));

  private Tables() {}

  static TableStore at(Path table) {
    return new DeltaFormat().at(table.toString(), Map.of());
  }

  static Field field(String name, Type type) {
    return new Field(name, type, false, OptionalInt.empty());
  }

  static StoredFile put(TableStore store) {
    return put(store, Map.of(), Map.of());
  }

  static StoredFile put(
      TableStore store, Map<String, Literal> partition, Map<String, Bounds> bounds) {
    try {
      Path file = Files.writeString(Files.createTempFile("rows", ".parquet"), "rows");
      try {
        String location = store.put(file, partition);
        return new StoredFile(location, 4, OptionalLong.of(1), partition, () -> bounds, List.of());
      } finally {
        Files.deleteIfExists(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Commit commit(
      @Nullable TableState base, List<StoredFile> added, List<StoredFile> removed) {
    return new Commit(base, ID, List.of(), added, removed, Map.of(), true);
  }

  static TableState create(TableStore store, Map<String, String> properties) {
    return store.commit(
        new Commit(null, ID, List.of(), List.of(put(store)), List.of(), properties, true));
  }

  static TableState append(TableStore store) {
    return store.commit(commit(store.latest().orElse(null), List.of(put(store)), List.of()));
  }

  static TableState overwrite(TableStore store) {
    TableState base = store.latest().orElseThrow();
    return store.commit(commit(base, List.of(put(store)), base.files()));
  }

  static List<String> locations(List<StoredFile> files) {
    return Lists.map(files, StoredFile::location);
  }

  static void assertFails(Runnable work, RunException.Kind kind, String... words) {
    assertThatThrownBy(work::run)
        .isInstanceOfSatisfying(RunException.class, e -> assertThat(e.kind()).isEqualTo(kind))
        .hasMessageContainingAll(words);
  }
}
