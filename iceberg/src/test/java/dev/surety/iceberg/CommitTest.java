package dev.surety.iceberg;

import static dev.surety.iceberg.Writing.ID_AND_PART;
import static dev.surety.iceberg.Writing.assertRefused;
import static dev.surety.iceberg.Writing.field;
import static dev.surety.iceberg.Writing.locations;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.core.engine.RunException;
import dev.surety.core.engine.RunException.Kind;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.store.Commit;
import dev.surety.core.store.Field;
import dev.surety.core.store.FileChanges;
import dev.surety.core.store.StoredFile;
import dev.surety.core.store.TableFormat;
import dev.surety.core.store.TableState;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.ServiceLoader;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.parquet.ParquetMetricsRowGroupFilter;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommitTest {
  private static List<String> scanned(Table table, Expression filter) {
    List<String> paths = new ArrayList<>();
    table
        .newScan()
        .filter(filter)
        .planFiles()
        .forEach(task -> paths.add(task.file().path().toString()));
    return paths;
  }

  @Test
  void isFoundByName() {
    assertThat(ServiceLoader.load(TableFormat.class))
        .extracting(TableFormat::name)
        .contains("iceberg");
  }

  @ParameterizedTest
  @ValueSource(strings = {"path", "hadoop", "jdbc"})
  void commitsFilesAndPropertiesTogether(String type, @TempDir Path folder) {
    Writing writing = Writing.in(folder, type);
    assertThat(writing.store.latest()).isEmpty();
    StoredFile one = writing.put(1);
    assertThat(writing.store.latest()).isEmpty();
    TableState first =
        writing.store.commit(
            new Commit(
                null,
                ID_AND_PART,
                List.of(),
                List.of(one),
                List.of(),
                Map.of("a", "1", "b", "1"),
                true));
    StoredFile two = writing.put(2);
    TableState second =
        writing.store.commit(
            new Commit(
                first,
                ID_AND_PART,
                List.of(),
                List.of(two),
                first.files(),
                Map.of("b", "2"),
                true));

    Table table = Writing.opened(folder, type);
    assertThat(table.properties()).containsEntry("a", "1").containsEntry("b", "2");
    assertThat(scanned(table, Expressions.equal("id", 2))).containsExactly(two.location());
    assertThat(scanned(table, Expressions.equal("id", 1))).isEmpty();
    Writing other = Writing.in(folder, type);
    assertThat(other.latest().version()).isEqualTo(second.version());
    FileChanges changes = other.store.changes(first.version().number(), other.latest());
    assertThat(locations(changes.added())).containsExactly(two.location());
    assertThat(locations(changes.removed())).containsExactly(one.location());
    assertThat(other.store.foreignWrite(other.latest())).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"path", "jdbc"})
  void commitsOnlyOnItsBase(String type, @TempDir Path folder) {
    Writing ours = Writing.in(folder, type);
    StoredFile late = ours.put(1);
    TableState first = Writing.in(folder, type).append(2);
    assertRefused(() -> ours.commit(null, List.of(late), List.of()), Kind.CONFLICT, "first");
    // Even a commit with no files is a new version.
    TableState second = Writing.in(folder, type).commit(first, List.of(), List.of());
    assertRefused(() -> ours.commit(first, List.of(late), List.of()), Kind.CONFLICT, "first");
    assertThat(ours.latest().version()).isEqualTo(second.version());
    assertThat(ours.latest().files()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"path", "jdbc"})
  void replacesColumnsAndPartitioning(String type, @TempDir Path folder) {
    Writing writing = Writing.in(folder, type);
    StoredFile old =
        writing.put(
            ID_AND_PART, "SELECT 1::BIGINT AS id, 'a' AS part", Map.of("part", Literal.of("a")));
    TableState first =
        writing.store.commit(
            new Commit(
                null, ID_AND_PART, List.of("part"), List.of(old), List.of(), Map.of(), true));
    List<Field> fields = List.of(field(7, "part", Type.DATE), field(1, "n", Type.VARCHAR));
    Literal day = Literal.of(Type.DATE, 3);
    StoredFile file =
        writing.put(fields, "SELECT DATE '1970-01-04' AS part, 'x' AS n", Map.of("part", day));
    assertRefused(
        () ->
            writing.store.commit(
                new Commit(
                    first, fields, List.of("part"), List.of(file), List.of(), Map.of(), true)),
        Kind.WRITE_FAILED,
        "keeps files");
    writing.store.commit(
        new Commit(first, fields, List.of("part"), List.of(file), first.files(), Map.of(), true));

    TableState second = Writing.in(folder, type).latest();
    assertThat(second.version().table()).isEqualTo(first.version().table());
    assertThat(second.fields()).extracting(field -> field.id().getAsInt()).containsExactly(7, 1);
    assertThat(second.files().get(0).partition()).isEqualTo(Map.of("part", day));
    assertThat(writing.store.changes(first.version().number(), second).lost()).isPresent();
    assertThat(scanned(Writing.opened(folder, type), Expressions.equal("part", "1970-01-04")))
        .containsExactly(file.location());
  }

  @Test
  void changesNotNullAndKeepsItsFiles(@TempDir Path folder) {
    Writing writing = Writing.in(folder, "path");
    TableState first = writing.append(1);
    List<Field> fields =
        List.of(new Field("id", Type.BIGINT, true, OptionalInt.of(1)), ID_AND_PART.get(1));
    writing.store.commit(
        new Commit(first, fields, List.of(), List.of(), List.of(), Map.of(), true));
    assertThat(writing.latest().fields().get(0).required()).isTrue();
    assertThat(writing.latest().files()).hasSize(1);
    assertThat(writing.store.foreignWrite(writing.latest())).isEmpty();
  }

  @Test
  void removesFilesFromPartitionsOfEveryKind(@TempDir Path folder) {
    Map<String, Literal> values = new LinkedHashMap<>();
    values.put("'NaN'::DOUBLE", new Literal(Type.DOUBLE, Double.NaN));
    values.put("'-0.0'::FLOAT", new Literal(Type.FLOAT, -0.0));
    values.put("NULL::INTEGER", Literal.nullOf(Type.INTEGER));
    values.put("-1.50::DECIMAL(30,2)", Literal.of(Type.decimal(30, 2), new BigDecimal("-1.5")));
    values.put("true", Literal.TRUE);
    values.put("'../é 😀'", Literal.of("../é 😀"));
    values.put("'infinity'::TIMESTAMP", Literal.of(Type.TIMESTAMP, Long.MAX_VALUE));
    values.put("'1970-01-01 00:00:01Z'::TIMESTAMPTZ", Literal.of(Type.TIMESTAMPTZ, 1_000_000));
    values.forEach(
        (sql, value) -> {
          String name = "1st a.b";
          Writing writing =
              new Writing(folder, folder.resolve("t" + sql.hashCode()).toString(), Map.of());
          List<Field> fields = List.of(field(1, name, value.type()));
          StoredFile file =
              writing.put(fields, "SELECT " + sql + " AS \"" + name + '"', Map.of(name, value));
          TableState first =
              writing.store.commit(
                  new Commit(
                      null, fields, List.of(name), List.of(file), List.of(), Map.of(), true));
          assertThat(first.files().get(0).partition()).as(sql).isEqualTo(Map.of(name, value));
          writing.store.commit(
              new Commit(first, fields, List.of(name), List.of(), first.files(), Map.of(), true));
          assertThat(writing.latest().files()).as(sql).isEmpty();
        });
  }

  @Test
  void metricsHoldOfEveryRowGroup(@TempDir Path folder) throws IOException {
    Writing writing = Writing.in(folder, "path");
    List<Field> fields = List.of(field(1, "x", Type.DOUBLE), field(2, "s", Type.VARCHAR));
    // Only the second row group has the NaN, and with it the greatest number.
    StoredFile withNaN =
        writing.put(
            fields,
            "SELECT if(i = 3000, 'NaN', i::DOUBLE) AS x, repeat('é', 300) || i AS s FROM range(4000) t(i)",
            Map.of());
    StoredFile plain =
        writing.put(fields, "SELECT 1::DOUBLE AS x, repeat(chr(55295), 20) AS s", Map.of());
    TableState state =
        writing.store.commit(
            new Commit(
                null, fields, List.of(), List.of(withNaN, plain), List.of(), Map.of(), true));

    Table table = Writing.opened(folder, "path");
    assertThat(scanned(table, Expressions.greaterThan("x", 3500.0)))
        .containsExactly(withNaN.location());
    assertThat(scanned(table, Expressions.isNaN("x"))).containsExactly(withNaN.location());
    assertThat(scanned(table, Expressions.equal("s", "é".repeat(300) + 999)))
        .containsExactly(withNaN.location());
    assertThat(scanned(table, Expressions.isNull("s"))).isEmpty();
    try (ParquetFileReader file =
        ParquetFileReader.open(
            new Configuration(), new org.apache.hadoop.fs.Path(withNaN.location()))) {
      ParquetMetricsRowGroupFilter filter =
          new ParquetMetricsRowGroupFilter(table.schema(), Expressions.equal("x", 3500.0));
      assertThat(file.getRowGroups())
          .extracting(group -> filter.shouldRead(file.getFileMetaData().getSchema(), group))
          .containsExactly(false, true);
    }
    assertThat(state.files().get(0).bounds("x").high()).isEmpty();
    assertThat(state.files().get(1).bounds("x").high()).contains(Literal.of(Type.DOUBLE, 1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"path", "jdbc"})
  void makesNoTableAmongOtherData(String type, @TempDir Path folder) throws IOException {
    Path notes = Files.createDirectories(Writing.tableIn(folder)).resolve("notes.txt");
    Files.writeString(notes, "mine");
    Writing writing = Writing.in(folder, type);
    assertRefused(() -> writing.put(1), Kind.WRITE_FAILED, "notes.txt");
    assertRefused(
        () -> writing.commit(null, List.of(), List.of()), Kind.WRITE_FAILED, "other data");
    assertThat(Writing.tableIn(folder).toFile().list()).containsExactly("notes.txt");
  }

  @Test
  void doesNotWriteTableThatWasMoved(@TempDir Path folder) throws IOException {
    Writing.in(folder, "path").append(1);
    Path copy = Files.createDirectories(folder.resolve("copy/metadata"));
    Files.copy(
        Writing.tableIn(folder).resolve("metadata/v1.metadata.json"),
        copy.resolve("v1.metadata.json"));
    Writing writing = new Writing(folder, folder.resolve("copy").toString(), Map.of());
    assertRefused(() -> writing.append(2), Kind.WRITE_FAILED, "copied or moved");
  }

  @Test
  void failsWholeIfFileIsGone(@TempDir Path folder) throws IOException {
    Writing writing = Writing.in(folder, "path");
    TableState first = writing.append(1);
    StoredFile file = writing.put(2);
    Files.delete(Path.of(file.location()));
    assertRefused(
        () -> writing.commit(first, List.of(file), first.files()),
        Kind.WRITE_FAILED,
        file.location());
    assertThat(writing.latest().version()).isEqualTo(first.version());
  }

  @Test
  void cannotTellWhetherCatalogThatFailedHasCommitted(@TempDir Path folder) throws SQLException {
    Writing writing = Writing.in(folder, "jdbc");
    writing.append(1);
    try (Connection catalog =
            DriverManager.getConnection(Writing.options(folder, "jdbc").get("uri"));
        Statement statement = catalog.createStatement()) {
      // FAIL, unlike ABORT, keeps what the statement has done.
      statement.execute(
          "CREATE TRIGGER t AFTER UPDATE ON iceberg_tables BEGIN SELECT raise(FAIL, 'lost'); END");
    }
    assertThatThrownBy(() -> writing.append(2))
        .isInstanceOfSatisfying(
            RunException.class, e -> assertThat(e.kind()).isEqualTo(Kind.COMMIT_UNKNOWN));
    assertThat(writing.latest().files()).hasSize(2);
  }

  @Test
  void getsOverAnyHint(@TempDir Path folder) throws IOException {
    Writing writing = Writing.in(folder, "path");
    writing.append(1);
    Path hint = Writing.tableIn(folder).resolve("metadata/version-hint.text");
    for (String text : List.of("1", "", "99", "x")) {
      TableState state = writing.append(2);
      Files.writeString(hint, text);
      assertThat(Writing.in(folder, "path").latest().version()).isEqualTo(state.version());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"path", "jdbc"})
  void noticesForeignWritesButNotCompaction(String type, @TempDir Path folder) {
    Writing writing = Writing.in(folder, type);
    TableState first = writing.append(1);
    Table table = Writing.opened(folder, type);
    long firstId = table.currentSnapshot().snapshotId();
    writing.append(2);
    table.refresh();
    table.rewriteManifests().clusterBy(file -> 0).commit();
    table.updateProperties().set("owner", "x").commit();
    assertThat(writing.store.foreignWrite(writing.latest())).isEmpty();

    table.newDelete().deleteFile(first.files().get(0).location()).commit();
    assertThat(writing.store.foreignWrite(writing.latest()).orElseThrow()).contains("delete");
    table.manageSnapshots().rollbackTo(firstId).commit();
    assertThat(writing.store.foreignWrite(writing.latest()).orElseThrow()).contains("rolled back");
    writing.replace(3);
    assertThat(writing.store.foreignWrite(writing.latest())).isEmpty();
    table.refresh();
    table.updateSchema().addColumn("more", Types.IntegerType.get()).commit();
    assertThat(writing.store.foreignWrite(writing.latest()).orElseThrow()).contains("columns");
  }

  @Test
  void followsTableThatTakesAnothersName(@TempDir Path folder) {
    Writing writing = Writing.in(folder, "jdbc");
    TableState first = writing.append(1);
    writing.latest();
    Catalog catalog = Writing.jdbc(folder);
    TableIdentifier name = TableIdentifier.of("db", "t");
    catalog.dropTable(name, false);
    catalog.createTable(name, new Schema(NestedField.optional(1, "x", Types.DateType.get())));
    assertThat(writing.latest().version().table()).isNotEqualTo(first.version().table());
    catalog.dropTable(name, false);
    assertThat(writing.store.latest()).isEmpty();
  }
}
