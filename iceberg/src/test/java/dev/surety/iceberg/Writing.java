package dev.surety.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.core.engine.RunException;
import dev.surety.core.engine.RunException.Kind;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.store.Commit;
import dev.surety.core.store.Field;
import dev.surety.core.store.StoredFile;
import dev.surety.core.store.TableState;
import dev.surety.core.store.TableStore;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;
import javax.annotation.Nullable;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Commits files that DuckDB writes, as a sink does. */
final class Writing {
  static final List<Field> ID_AND_PART =
      List.of(field(1, "id", Type.BIGINT), field(2, "part", Type.VARCHAR));

  private static final Connection DUCKDB = connect();

  final TableStore store;
  private final Path scratch;

  Writing(Path scratch, String location, Map<String, String> options) {
    this.scratch = scratch;
    this.store = new IcebergFormat().at(location, options);
  }

  /** The table {@code db.t} in a folder, by path or in a catalog of the given type. */
  static Writing in(Path folder, String type) {
    return type.equals("path")
        ? new Writing(folder, tableIn(folder).toString(), Map.of())
        : new Writing(folder, "db.t", options(folder, type));
  }

  static Path tableIn(Path folder) {
    return folder.resolve("ware house/db/t");
  }

  static Map<String, String> options(Path folder, String type) {
    return Map.of(
        "type",
        type,
        "warehouse",
        folder.resolve("ware house").toString(),
        "uri",
        "jdbc:sqlite:" + folder.resolve("catalog.db") + "?busy_timeout=10000");
  }

  /** The same table, as Iceberg's own library opens it. */
  static Table opened(Path folder, String type) {
    if (!type.equals("jdbc")) {
      return new HadoopTables(new Configuration()).load(tableIn(folder).toString());
    }
    return jdbc(folder).loadTable(TableIdentifier.of("db", "t"));
  }

  static Catalog jdbc(Path folder) {
    Map<String, String> options = options(folder, "jdbc");
    return CatalogHome.withSqliteUnlocked(
        CatalogUtil.loadCatalog(
            JdbcCatalog.class.getName(), "default", options, new Configuration()),
        options);
  }

  private static Connection connect() {
    try {
      return DriverManager.getConnection("jdbc:duckdb:");
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  static Field field(int id, String name, Type type) {
    return new Field(name, type, false, OptionalInt.of(id));
  }

  static void assertRefused(ThrowingCallable call, Kind kind, String words) {
    assertThatThrownBy(call)
        .hasMessageContaining(words)
        .isInstanceOfSatisfying(RunException.class, e -> assertThat(e.kind()).isEqualTo(kind));
  }

  static List<String> locations(List<StoredFile> files) {
    return Lists.map(files, StoredFile::location);
  }

  TableState latest() {
    return store.latest().orElseThrow();
  }

  Path parquet(List<Field> fields, String query) {
    Path file = scratch.resolve(UUID.randomUUID() + ".parquet");
    List<String> ids =
        Lists.map(fields, field -> '"' + field.name() + "\": " + field.id().getAsInt());
    synchronized (DUCKDB) {
      try (Statement statement = DUCKDB.createStatement()) {
        statement.execute(
            "COPY ("
                + query
                + ") TO '"
                + file
                + "' (ROW_GROUP_SIZE 2048, FIELD_IDS {"
                + String.join(", ", ids)
                + "})");
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
    }
    return file;
  }

  StoredFile put(List<Field> fields, String query, Map<String, Literal> partition) {
    String location = store.put(parquet(fields, query), partition);
    return new StoredFile(location, 0, OptionalLong.empty(), partition, Map::of, List.of());
  }

  StoredFile put(long id) {
    return put(ID_AND_PART, "SELECT " + id + "::BIGINT AS id, 'a' AS part", Map.of());
  }

  TableState commit(@Nullable TableState base, List<StoredFile> added, List<StoredFile> removed) {
    return store.commit(new Commit(base, ID_AND_PART, List.of(), added, removed, Map.of(), true));
  }

  TableState append(long id) {
    return commit(store.latest().orElse(null), List.of(put(id)), List.of());
  }

  TableState replace(long id) {
    TableState base = latest();
    return commit(base, List.of(put(id)), base.files());
  }
}
