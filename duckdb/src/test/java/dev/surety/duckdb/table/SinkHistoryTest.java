package dev.surety.duckdb.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Table;
import dev.surety.core.store.Bounds;
import dev.surety.core.store.StoredFile;
import dev.surety.core.store.TableState;
import dev.surety.core.store.TableStore;
import dev.surety.core.store.Version;
import dev.surety.duckdb.version.Contents;
import dev.surety.duckdb.version.Difference;
import dev.surety.duckdb.version.SinkData;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random changes, after each of which a sink must hold what a plain table does. */
class SinkHistoryTest extends InDatabase {
  private static final List<String> DOMAINS =
      List.of(
          "[NULL, '', 'a', 'A', 'x/y=z', '%2F', 'NULL', 'it''s', '..', 'n' || chr(0), repeat('é', 200), '😀', chr(65533)]",
          "[NULL, '0001-01-01', '2020-02-29']::DATE[]",
          "[NULL, 'nan', '-0.0', '0.0', '0.1', 'inf', '-inf']::DOUBLE[]",
          "[NULL, '2021-03-14 02:30:00', '1969-12-31 23:59:59.999999', 'infinity']::TIMESTAMP[]",
          "[NULL, -99999999999999999999999999999999999999, 7]::HUGEINT[]",
          "[NULL, [], [NULL], ['-0.0'], ['0.0']]::FLOAT[][]");

  @ParameterizedTest
  @ValueSource(strings = {"memory", "table", "partitioned", "parquet"})
  void holdsTheRowsAndTellsTheirChanges(String kind) {
    Random random = new Random(kind.hashCode() + Integer.getInteger("seed", 0));
    MemoryStore store = new MemoryStore();
    SinkData sink =
        Map.of(
                "memory", MemorySink.create(),
                "table", sink(store),
                "partitioned", sink(store, "v0", "V1"),
                "parquet", new ParquetSink(folder.resolve("t.parquet")))
            .get(kind);
    String truth = Sql.keep(randomRows(0, 30, random), database);
    Table model = model(truth);
    Contents contents = Objects.requireNonNull(sink).open(model, database).replace(truth, Map.of());
    Map<Version, List<String>> past = new LinkedHashMap<>();
    for (int step = 1; step <= 14; step++) {
      past.put(contents.snapshot().version(), rows(truth));
      boolean keyed = step <= 6;
      String doomed = " WHERE hash(rowid, " + random.nextInt() + ") % 5 = 0";
      String deleted = random.nextInt(3) == 0 ? null : Sql.keep("FROM " + truth + doomed, database);
      String fresh = randomRows(keyed ? step * 100 : 0, random.nextInt(12), random);
      String again = " UNION ALL (FROM " + truth + " LIMIT 4)";
      String inserted = Sql.keep(keyed ? fresh : fresh + again, database);
      if (deleted != null) {
        database.execute("DELETE FROM " + truth + doomed);
      }
      database.execute("INSERT INTO " + truth + " FROM " + inserted);

      List<Column> key = keyed ? model.columns().subList(0, 1) : List.of();
      Map<String, String> properties = Map.of("step", "it's " + step);
      Version last = contents.snapshot().version();
      Contents written = contents.change(inserted, deleted, key, properties).orElseThrow().tidy();
      assertTells(written.snapshot().since(last), past.get(last), rows(truth), model);
      contents = sink.open(model, database);

      assertThat(contents.properties()).contains(properties);
      assertThat(rows(contents, model)).isEqualTo(rows(truth));
      Version earlier = List.copyOf(past.keySet()).get(random.nextInt(past.size()));
      Difference change = contents.snapshot().since(earlier);
      if (!kind.equals("parquet")) {
        assertTells(change, past.get(earlier), rows(truth), model);
      }
    }
    store.latest().ifPresent(state -> assertBoundsHold(store, state));
  }

  private void assertTells(
      Difference change, List<String> before, List<String> after, Table model) {
    assertThat(change.unknown()).isEmpty();
    assertThat(rows(change.inserted(), model)).isEqualTo(less(after, before));
    assertThat(rows(change.deleted(), model)).isEqualTo(less(before, after));
  }

  private void assertBoundsHold(TableStore store, TableState state) {
    FileScan scan = new FileScan(store, database);
    for (StoredFile file : state.files()) {
      List<String> faults = new ArrayList<>();
      for (int i = 0; i < state.fields().size(); i++) {
        String cell = "c" + i;
        Bounds bounds = file.bounds(state.fields().get(i).name());
        bounds.low().ifPresent(low -> faults.add(cell + " < " + sql(low)));
        bounds.high().ifPresent(high -> faults.add(cell + " > " + sql(high)));
        faults.add(bounds.mayBeNull() ? "false" : cell + " IS NULL");
      }
      String rows = scan.all(List.of(file), state.fields());
      assertThat(rows("(" + rows + ") WHERE " + String.join(" OR ", faults))).isEmpty();
      assertThat(file.bounds("id").high()).isPresent();
    }
  }

  private static String sql(Literal value) {
    return Sql.cast(Sql.text(LiteralText.cell(value)), value.type());
  }

  private static String randomRows(int firstId, int count, Random random) {
    return String.format(
        "SELECT i AS id, %s FROM range(%s, %s) r(i)",
        Sql.list(
            DOMAINS.size(),
            i ->
                String.format(
                    "(%s)[1 + (hash(i + %s) %% len(%1$s))::INT] AS v%s",
                    DOMAINS.get(i), random.nextInt(1 << 20), i)),
        firstId,
        firstId + count);
  }

  private static List<String> less(List<String> rows, List<String> taken) {
    List<String> rest = new ArrayList<>(rows);
    taken.forEach(rest::remove);
    return rest;
  }
}
