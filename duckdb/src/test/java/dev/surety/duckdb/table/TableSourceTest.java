package dev.surety.duckdb.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.contract.RowCondition;
import dev.surety.core.contract.Source;
import dev.surety.core.engine.Loaded;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.core.store.Bounds;
import dev.surety.core.store.DeleteFile;
import dev.surety.core.store.Field;
import dev.surety.core.store.FileChanges;
import dev.surety.core.store.StoredFile;
import dev.surety.core.store.Version;
import dev.surety.duckdb.version.Difference;
import dev.surety.duckdb.version.Snapshot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class TableSourceTest extends InDatabase {
  private static final Version EARLIER = new Version("t", "0");

  private final ListedStore store = new ListedStore();
  private Table table = new Table("t", List.of());
  private int written;

  /** Gives the table columns such as "id BIGINT" or, with a field id, "id BIGINT #1". */
  private void columns(String... columns) {
    store.fields = Lists.map(List.of(columns), TableSourceTest::field);
    table = new Table("t", Lists.map(store.fields, it -> new Column(it.name(), it.type())));
  }

  private static Field field(String text) {
    String[] parts = text.split(" #", -1);
    String[] column = parts[0].split(" ", 2);
    OptionalInt id =
        parts.length > 1 ? OptionalInt.of(Integer.parseInt(parts[1])) : OptionalInt.empty();
    return new Field(column[0], Type.named(column[1]), false, id);
  }

  /** A file whose name is no glob's match, in a folder that looks like a partition. */
  private String parquet(String query, String ids) {
    try {
      Path file = Files.createDirectories(folder.resolve("id=9")).resolve("[" + ++written + "]*'?");
      String options = ids.isEmpty() ? "" : ", FIELD_IDS {" + ids + "}";
      database.execute(
          "COPY (" + query + ") TO " + Sql.path(file) + " (FORMAT parquet" + options + ")");
      return file.toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private StoredFile file(String query) {
    return at(parquet(query, ""));
  }

  private static StoredFile at(String location, DeleteFile... deletes) {
    return new StoredFile(location, 1, OptionalLong.empty(), Map.of(), Map::of, List.of(deletes));
  }

  private StoredFile with(
      String query, Map<String, Literal> partition, Map<String, Bounds> bounds) {
    return new StoredFile(
        parquet(query, ""), 1, OptionalLong.of(1), partition, () -> bounds, List.of());
  }

  private DeleteFile positions(String location, String positions) {
    String query =
        "SELECT " + Sql.text(location) + " AS file_path, unnest(" + positions + ") AS pos";
    return new DeleteFile(parquet(query, ""), List.of());
  }

  private Snapshot pin() {
    return new TableSource(store).pin(new Source(table, List.of()), database);
  }

  private List<String> all() {
    return rows(pin().rows(), table);
  }

  private List<String> change(
      List<StoredFile> added, List<StoredFile> removed, StoredFile... feed) {
    store.changes = FileChanges.of(added, removed, List.of(feed), 1);
    Difference change = pin().since(EARLIER);
    assertThat(change.unknown()).isEmpty();
    return Lists.concat(
        Lists.map(rows(change.inserted(), table), row -> "+" + row),
        Lists.map(rows(change.deleted(), table), row -> "-" + row));
  }

  @Test
  void findsColumnsByNameInFilesOfAnyAge() {
    columns("id BIGINT", "file_index VARCHAR", "s STRUCT(a INTEGER, b INTEGER[])");
    store.files =
        List.of(
            file("SELECT 1 AS ID, 'insert' AS _change_type, {'a': 1} AS s"),
            file("SELECT encode('é') AS file_index, 5000000000 AS id"),
            file("SELECT 7 AS other"));
    assertThat(all())
        .containsExactly("1|NULL|{'a': 1, 'b': NULL}", "5000000000|é|NULL", "NULL|NULL|NULL");
  }

  @Test
  void findsColumnsByIdWhateverTheyWereCalled() {
    columns("a DOUBLE #2", "b INTEGER #1", "c INTEGER #4");
    store.files =
        List.of(at(parquet("SELECT 1 AS a, 0.5::FLOAT AS b, 3 AS c", "a: 1, b: 2, c: 3")));
    assertThat(all()).containsExactly("0.5|1|NULL");
  }

  @Test
  void aFilterSeesPromotedValues() {
    columns("n BIGINT", "x DOUBLE", "d DECIMAL(20,2)", "s STRUCT(x DOUBLE)");
    store.files =
        List.of(file("SELECT 7 AS n, 0.1::FLOAT AS x, 1.25::DECIMAL(3,2) AS d, {'x': x} AS s"));
    String rows = load(pin().rows(), table);
    assertThat(rows(rows + " WHERE n < 5000000000 AND x > 0.1::DOUBLE AND d < 1000")).hasSize(1);
    assertThat(rows(rows + " WHERE x = 0.1::DOUBLE")).isEmpty();
    assertThat(rows(rows + " WHERE s.x > 0.1::DOUBLE")).hasSize(1);
    assertThat(rows(rows + " SEMI JOIN (SELECT unnest([7, 5000000000]) AS n) USING (n)"))
        .hasSize(1);
  }

  /** Arrow writes the bounds 1 and 5 for {1, NaN, 5}. Here a NaN is patched in behind them. */
  @Test
  void aNaNThatTheFootersBoundsLeaveOutIsSeen() throws IOException {
    columns("x FLOAT");
    Path file = folder.resolve("t.parquet");
    database.execute(
        "COPY (SELECT unnest([1, 3, 5])::FLOAT AS x) TO "
            + Sql.path(file)
            + " (COMPRESSION uncompressed, DICTIONARY_SIZE_LIMIT 0)");
    String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
    Files.writeString(
        file, bytes.replace("\0\0\100\100", "\0\0\300\177"), StandardCharsets.ISO_8859_1);
    store.files = List.of(at(file.toString()));
    String rows = load(pin().rows(), table);
    assertThat(rows(rows + " WHERE x > 9")).containsExactly("nan");
    assertThat(rows(rows + " WHERE x BETWEEN 0 AND 9")).hasSize(2);
  }

  @Test
  void refusesAFileThatItWouldMisread() {
    columns("a INTEGER");
    store.files = List.of(file("SELECT 1.5 AS a"));
    assertRefused(this::all, RunException.Kind.BAD_INPUT, "holds a as DECIMAL(2,1), not INTEGER");
    store.changes = FileChanges.of(List.of(), store.files, List.of(), 1);
    assertThat(pin().since(EARLIER).unknown()).isPresent();
    columns("a DECIMAL(2,1) #1");
    assertRefused(this::all, RunException.Kind.BAD_INPUT, "no field ids");
    store.files = List.of(at(folder.resolve("gone").toString()));
    assertRefused(this::all, RunException.Kind.BAD_INPUT, "gone");
  }

  @Test
  void takesPartitionValuesFromTheLog() {
    columns("id INTEGER", "p VARCHAR");
    store.files =
        List.of(
            with("SELECT 1 AS id, 'no' AS p", Map.of("p", Literal.of("a'b")), Map.of()),
            with("SELECT 2 AS id, 'no' AS p", Map.of("p", Literal.nullOf(Type.VARCHAR)), Map.of()),
            file("SELECT 3 AS id, 'own' AS p"));
    assertThat(all()).containsExactly("1|a'b", "2|NULL", "3|own");
  }

  @Test
  void anInstantIsInUtcHoweverItIsSpelled() {
    columns("t TIMESTAMP WITH TIME ZONE", "l TIMESTAMP WITH TIME ZONE[]");
    store.files =
        Lists.map(
            List.of("TIMESTAMP", "TIMESTAMP_MS", "TIMESTAMP_NS", "TIMESTAMPTZ"),
            type -> file("SELECT '2021-03-14 02:30:00+00'::" + type + " AS t, [t] AS l"));
    assertThat(all()).hasSize(4).containsOnly("2021-03-13 21:30:00-05|['2021-03-13 21:30:00-05']");
  }

  @Test
  void aDeleteFileCountsOnlyForTheFilesThatListIt() {
    columns("id INTEGER #1", "k VARCHAR #2");
    String rows = "FROM (VALUES (1, 'a'), (2, NULL), (3, 'b')) v(id, k)";
    String older = parquet(rows, "id: 1, k: 2");
    String newer = parquet(rows, "id: 1, k: 2");
    DeleteFile ofNulls =
        new DeleteFile(
            parquet("SELECT NULL::VARCHAR AS was", "was: 2"), store.fields.subList(1, 2));
    DeleteFile first = positions(older, "[0]");
    store.files = List.of(at(older, ofNulls, first), at(newer, first, positions(newer, "[2, 2]")));
    assertThat(all()).containsExactly("1|a", "2|NULL", "3|b");
    table = new Table("t", table.columns().subList(0, 1));
    assertThat(all()).containsExactly("1", "2", "3");
  }

  @Test
  void aFileThatStaysGivesTheRowsWhoseDeletesDiffer() {
    columns("id BIGINT");
    String data = parquet("SELECT i AS id FROM range(5) r(i)", "");
    DeleteFile equal = new DeleteFile(parquet("SELECT unnest([1, 4]) AS id", ""), store.fields);
    assertThat(
            change(
                List.of(at(data, positions(data, "[2, 3]"), equal)),
                List.of(at(data, positions(data, "[0, 1, 2]")))))
        .containsExactly("+0", "-3", "-4");
  }

  @Test
  void netsFilesAndTheFeedExactly() {
    columns("x DOUBLE");
    StoredFile passing = at("never read");
    StoredFile feed =
        file(
            "FROM (VALUES (5, 'insert'), (5, 'update_preimage'), (6, 'update_postimage'),"
                + " (2, 'delete')) v(x, _change_type) SELECT x::DOUBLE AS x, _change_type");
    assertThat(
            change(
                List.of(file("SELECT unnest([1, 1, 1, 2, 'nan'::DOUBLE, NULL, 0]) AS x"), passing),
                List.of(
                    file("SELECT unnest([1, 'nan'::DOUBLE, NULL, '-0.0'::DOUBLE]) AS x"), passing),
                feed))
        .containsExactly("+0.0", "+1.0", "+1.0", "+6.0", "--0.0");
  }

  @Test
  void aFileWhoseBoundsMeetNoOtherIsTakenAsItIs() {
    columns("id INTEGER");
    IntFunction<StoredFile> of =
        i -> with("SELECT " + i + " AS id", Map.of(), Map.of("id", between(Type.INTEGER, i, i)));
    assertThat(change(List.of(of.apply(2), of.apply(3)), List.of(of.apply(1), of.apply(2))))
        .containsExactly("+3", "-1");
  }

  @Test
  void onlyABadRowThatStaysRefusesTheBatch() {
    columns("n BIGINT");
    table = new Table("t", List.of(new Column("N", Type.TINYINT)));
    StoredFile bad = file("SELECT 300 AS n");
    assertThat(change(List.of(bad, file("SELECT 3 AS n")), List.of(file("SELECT 300 AS n"))))
        .containsExactly("+3");
    assertRefused(() -> change(List.of(bad), List.of()), RunException.Kind.DATA_REFUSED, "300");
  }

  @Test
  void checksWhatMetadataDoesNotSettle() {
    columns("d DATE");
    Column day = table.columns().get(0);
    Source source = new Source(table, List.of(RowCondition.notNull(day)));
    Supplier<Loaded> load =
        () -> new TableSource(store).copy(source, Set.of(day), database, database.newName());
    store.files = List.of(file("SELECT NULL::DATE AS d"));
    assertThat(load.get().breaches()).hasSize(1);
    String far = "SELECT DATE '10000-01-01' AS d";
    store.files = List.of(file(far));
    assertRefused(load::get, RunException.Kind.DATA_REFUSED, "outside the years");
    // Bounds that lie show that no row was read.
    Literal epoch = Literal.of(Type.DATE, 0);
    store.files = List.of(with(far, Map.of(), Map.of("d", new Bounds(epoch, epoch, false))));
    assertThat(load.get().breaches()).isEmpty();
  }

  @Test
  void leavesOutFilesByTheirBounds() {
    columns("id INTEGER");
    Column id = new Column("id", Type.BIGINT);
    table = new Table("t", List.of(id));
    store.files =
        Lists.map(
            List.of(1, 5),
            i ->
                with(
                    "SELECT " + i + " AS id", Map.of(), Map.of("id", between(Type.INTEGER, i, i))));
    Snapshot snapshot = pin();
    assertThat(snapshot.bounds(id).high()).contains(Literal.of(Type.BIGINT, 5));
    assertThat(snapshot.maxRows()).hasValue(2);
    assertThat(rows(snapshot.rowsWithin(Map.of(id, between(Type.BIGINT, 2, 1L << 40))), table))
        .containsExactly("5");
    assertThat(rows(snapshot.rowsWithin(Map.of(id, between(Type.BIGINT, 2, 3))), table)).isEmpty();
    assertThat(store.fetched).hasSize(1);
  }

  private static Bounds between(Type type, long low, long high) {
    return new Bounds(Literal.of(type, low), Literal.of(type, high), false);
  }

  @Test
  void saysWhatItCannotTell() {
    columns("id INTEGER");
    assertThat(pin().since(EARLIER).unknown()).contains("its log is gone");
    assertThat(pin().since(new Version("u", "1")).unknown()).contains("the table was replaced");
    table = new Table("t", List.of(new Column("ids", Type.INTEGER)));
    assertRefused(this::pin, RunException.Kind.BAD_INPUT, "did you mean id?");
    assertRefused(
        new TableSource(new MemoryStore())::fields, RunException.Kind.BAD_INPUT, "no table");
  }
}
