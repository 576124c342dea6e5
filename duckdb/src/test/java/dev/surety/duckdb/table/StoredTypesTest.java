package dev.surety.duckdb.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import dev.surety.duckdb.version.Contents;
import dev.surety.duckdb.version.SinkData;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StoredTypesTest extends InDatabase {
  private static final String EVERY_TYPE =
      "SELECT *, (int, (varchar, hugeint)) AS unnamed, [(1, interval)] AS unnamed_list,"
          + " varchar COLLATE nocase AS collated, to_json(int) AS json, -interval AS negative,"
          + " to_microseconds(bigint) AS long, map {coalesce(timestamp, TIMESTAMP 'epoch'): [hugeint]} AS deep, [] AS empty,"
          + " {'a \"b': uhugeint, 'with': time_tz} AS \"odd, 'name\" FROM test_all_types()";

  @Test
  void memoryHoldsEveryType() {
    String rows = view(EVERY_TYPE);
    assertRoundTrip(MemorySink.create(), rows);
  }

  @Test
  void theOthersHoldEveryTypeThatTheyDoNotRefuse() {
    String all = view(EVERY_TYPE);
    for (SinkData sink : List.of(sink(new MemoryStore()), new ParquetSink(folder.resolve("t")))) {
      List<Column> held =
          Lists.filter(
              model(all).columns(),
              column -> sink.refusal(column, ValueSet.any(column.type())).isEmpty());
      assertThat(Lists.map(held, Column::name))
          .contains("ubigint", "timestamp", "uuid", "small_enum", "timestamp_array", "map")
          .doesNotContain("hugeint", "interval", "union", "deep");
      assertRoundTrip(
          sink, view("SELECT " + Sql.list(held, it -> Names.quote(it.name())) + " FROM " + all));
    }
  }

  private void assertRoundTrip(SinkData sink, String rows) {
    Table model = model(rows);
    sink.open(model, database).replace(rows, Map.of());
    Contents contents = sink.open(model, database);
    String back = load(contents.snapshot().rows(), model);
    assertThat(Lists.map(model(back).columns(), it -> it.name() + " " + it.type()))
        .isEqualTo(Lists.map(model.columns(), it -> it.name() + " " + it.type()));
    assertThat(rows(back)).isEqualTo(rows(rows));
    assertThat(rows(contents.change(null, back, List.of(), Map.of()).orElseThrow(), model))
        .isEmpty();
  }

  @Test
  void aHugeintIsHeldIfItsValuesFit() {
    Column sum = new Column("total", Type.HUGEINT);
    Range ofSum = Range.of(Type.BIGINT).times(Range.of(0, Long.MAX_VALUE));
    TableSink sink = sink(new MemoryStore());
    assertThat(sink.refusal(sum, ValueSet.of(Type.HUGEINT, ofSum))).isEmpty();
    assertThat(sink.refusal(sum, ValueSet.any(Type.HUGEINT)).orElseThrow()).contains("38 digits");
  }

  @Test
  void aLocalTimestampIsStoredAsThatTimeInUtc() {
    MemoryStore store = new MemoryStore();
    String rows = view("SELECT TIMESTAMP '2021-03-14 02:30:00' AS t");
    sink(store).open(model(rows), database).replace(rows, Map.of());
    Table instants = new Table("t", List.of(new Column("t", Type.TIMESTAMPTZ)));
    assertThat(rows(new TableSource(store), instants)).containsExactly("2021-03-13 21:30:00-05");
  }

  @Test
  void refusesNamesAndPartitionsThatOthersWouldMisread() {
    TableSink sink = sink(new MemoryStore(), "X");
    ValueSet any = ValueSet.any(Type.DOUBLE);
    assertThat(sink.refusal(new Column("y", Type.DOUBLE), any)).isEmpty();
    assertThat(sink.refusal(new Column("x", Type.DOUBLE), any).orElseThrow()).contains("partition");
    assertThat(sink.refusal(new Column("sum(y)", Type.DOUBLE), any).orElseThrow()).contains("name");
  }
}
