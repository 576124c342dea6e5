package dev.surety;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.plan.Type;
import dev.surety.core.store.Commit;
import dev.surety.core.store.Field;
import dev.surety.core.store.StoredFile;
import dev.surety.core.store.TableStore;
import dev.surety.internal.project.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** Commits through the store, since no sink declares a column NOT NULL. */
public final class SampleTable {
  private SampleTable() {}

  /** Makes a table of a NOT NULL id and a note, with the rows (1, 'a') and (2, NULL). */
  public static void make(Path folder, String format, String location, Map<String, String> options)
      throws IOException, SQLException {
    Path file = folder.resolve("rows.parquet");
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute(
          "COPY (FROM (VALUES (1, 'a'), (2, NULL)) t(id, note)) TO '"
              + file
              + "' (FIELD_IDS {id: 1, note: 2})");
    }
    long bytes = Files.size(file);
    TableStore store = Stores.open(format, folder, location, options);
    StoredFile stored =
        new StoredFile(
            store.put(file, Map.of()), bytes, OptionalLong.of(2), Map.of(), Map::of, List.of());
    List<Field> fields =
        List.of(
            new Field("id", Type.INTEGER, true, OptionalInt.of(1)),
            new Field("note", Type.VARCHAR, false, OptionalInt.of(2)));
    assertThat(Stores.open(format, folder, location, options))
        .as("the store, opened again")
        .isSameAs(store);
    store.commit(new Commit(null, fields, List.of(), List.of(stored), List.of(), Map.of(), true));
  }
}
