package dev.surety.benchmarks.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.Changes;
import dev.surety.Destination;
import dev.surety.MemorySource;
import dev.surety.Node;
import dev.surety.Schema;
import dev.surety.SinkReport;
import dev.surety.Sinks;
import dev.surety.Sources;
import dev.surety.internal.project.Stores;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Spark writes the sources, Surety refreshes the sinks, and Spark reads those. */
class SparkTest {
  /** A query that both engines understand, of a table {@code input}. */
  private static final String TOTALS =
      "SELECT part, count(*) AS n, sum(amount) AS total, max(x) AS top FROM input GROUP BY part";

  private static final String KEPT = "SELECT * FROM input WHERE id % 5 <> 0";

  /** Every type that Spark writes to both formats, from a number {@code id}. */
  private static final String ROWS =
      "SELECT id, CASE WHEN id %% 4 = 1 THEN 'a b/%%' WHEN id %% 4 = 2 THEN 'c=1' END AS part,"
          + " CAST(id * 1.25 AS DECIMAL(12,2)) AS amount,"
          + " CASE WHEN id %% 7 = 1 THEN double('NaN') WHEN id %% 7 > 2 THEN id / 2 END AS x,"
          + " date_add(DATE'2020-02-27', int(id)) AS day, timestamp_micros(id * 1000001) AS moment,"
          + " id %% 2 = 0 AS even, binary(string(id)) AS bytes, array(id, NULL) AS list,"
          + " named_struct('a', id, 'b', map('k', float(id))) AS nested%s FROM range(%d, %d, 1, 2)";

  private static Path folder;
  private static SparkPeer spark;

  /** A table as both name it. */
  private static final class Stored {
    final boolean delta;
    final Path path;
    final String inSpark;

    Stored(boolean delta, String name) {
      this.delta = delta;
      this.path = folder.resolve(delta ? "delta" : "ice/db").resolve(name);
      this.inSpark = delta ? "delta.`" + path + "`" : "ice.db." + name;
    }

    static Stored create(boolean delta, String name, String clauses) {
      Stored table = new Stored(delta, name);
      spark.sql(
          String.format(
              "CREATE TABLE %s USING %s %s AS %s",
              table.inSpark, delta ? "delta" : "iceberg", clauses, String.format(ROWS, "", 0, 20)));
      return table;
    }

    Node source() {
      return delta ? Sources.delta("input", path) : Sources.iceberg("input", path);
    }

    Destination sink() {
      return delta ? Sinks.delta(path) : Sinks.iceberg(path);
    }
  }

  @BeforeAll
  static void start(@TempDir Path temporary) {
    folder = temporary;
    spark =
        SparkPeer.start(
            folder,
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-Xms1g",
            "-Xmx2g",
            "-Dspark.master=local[2]",
            "-Dspark.sql.catalog.ice.table-default.write.spark.fanout.enabled=true",
            "-Dspark.sql.shuffle.partitions=1",
            "-Dspark.sql.adaptive.enabled=false",
            "-Dspark.sql.codegen.wholeStage=false",
            "-Dspark.sql.codegen.cache.maxEntries=2000",
            "-Dspark.databricks.delta.snapshotPartitions=1");
  }

  @AfterAll
  static void stop() {
    spark.close();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "plain | true | false | \"\"",
        "feed | true | false | PARTITIONED BY (part) TBLPROPERTIES (delta.enableChangeDataFeed = true)",
        "copy_on_write | false | false | PARTITIONED BY (bucket(2, id))",
        "merge_on_read | false | true | PARTITIONED BY (part) TBLPROPERTIES ('format-version' = 2,"
            + " 'write.merge.mode' = 'merge-on-read', 'write.update.mode' = 'merge-on-read',"
            + " 'write.delete.mode' = 'merge-on-read')"
      })
  void sinksFollowWhatSparkWrites(String name, boolean delta, boolean rowsToDelta, String clauses) {
    Stored source = Stored.create(delta, name, clauses);
    Stored rows = new Stored(rowsToDelta, name + "_rows");
    Stored totals = new Stored(name.equals("feed"), name + "_totals");
    String table = source.inSpark;
    List<String> steps =
        List.of(
            "SELECT 1",
            "INSERT INTO " + table + " " + String.format(ROWS, "", 20, 40),
            "MERGE INTO "
                + table
                + " t USING ("
                + String.format(ROWS, "", 36, 44)
                + ") s ON t.id = s.id"
                + " WHEN MATCHED AND s.even THEN DELETE WHEN MATCHED THEN UPDATE SET amount = -1"
                + " WHEN NOT MATCHED THEN INSERT *",
            "UPDATE " + table + " SET part = 'moved', x = -x WHERE id % 6 = 2",
            "DELETE FROM " + table + " WHERE part = 'c=1' OR id = 8",
            delta
                ? "OPTIMIZE " + table
                : "CALL ice.system.rewrite_data_files(table => 'db."
                    + name
                    + "', options => map('min-input-files', '2'))",
            "ALTER TABLE " + table + " ADD COLUMN more INT",
            "INSERT INTO " + table + " " + String.format(ROWS, ", int(id) AS more", 50, 53));
    for (String step : steps) {
      spark.sql(step);
      SinkReport kept =
          source.source().pipe(KEPT).write(rows.sink().partitionedBy("part")).refresh().last();
      source.source().pipe(TOTALS).write(totals.sink()).refresh();
      if (step.startsWith("OPTIMIZE") || step.startsWith("CALL")) {
        assertThat(kept.rowsWritten() + kept.rowsDeleted()).isZero();
      }
      if (!step.startsWith("SELECT") && !step.startsWith("ALTER")) {
        assertThat(kept.action()).as(step).isEqualTo(SinkReport.Action.CHANGED);
      }
      List<String> seen =
          spark.sql(
              String.join(
                  " UNION ALL ",
                  tagged("want rows", KEPT.replace("input", table)),
                  tagged("got rows", "SELECT * FROM " + rows.inSpark),
                  tagged("want totals", TOTALS.replace("input", table)),
                  tagged("got totals", "SELECT * FROM " + totals.inSpark)));
      assertThat(withTag("got", seen))
          .as(step)
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(withTag("want", seen));
    }
  }

  /** So that one job reads several tables, since each job takes a while. */
  private static String tagged(String tag, String query) {
    return "SELECT concat('" + tag + " ', string(struct(*))) FROM (" + query + ")";
  }

  private static List<String> withTag(String tag, List<String> rows) {
    return rows.stream()
        .filter(row -> row.startsWith(tag))
        .map(row -> row.substring(tag.length()))
        .collect(Collectors.toList());
  }

  /** A column's value in DuckDB, then in Spark, for a number {@code id}. */
  private static final List<List<String>> TYPES =
      List.of(
          List.of("id::TINYINT", "tinyint(id)"),
          List.of("id::SMALLINT", "smallint(id)"),
          List.of("id::INTEGER", "int(id)"),
          List.of("(255 - id)::UTINYINT", "255 - id"),
          List.of("(65535 - id)::USMALLINT", "65535 - id"),
          List.of("(4294967295 - id)::UINTEGER", "4294967295 - id"),
          List.of("(18446744073709551615 - id)::UBIGINT", "18446744073709551615 - id"),
          List.of("-id::HUGEINT", "-id"),
          List.of("(id - 5.5)::DECIMAL(4,1)", "id - 5.5"),
          List.of("(id - 5.5)::DECIMAL(18,1)", "id - 5.5"),
          List.of("(id - 5.5)::DECIMAL(30,1)", "id - 5.5"),
          List.of("id % 2 = 0", "id % 2 = 0"),
          List.of(
              "CASE WHEN id = 3 THEN 'NaN'::FLOAT ELSE id::FLOAT END",
              "if(id = 3, float('NaN'), float(id))"),
          List.of(
              "CASE id WHEN 3 THEN 'NaN'::DOUBLE WHEN 4 THEN NULL WHEN 5 THEN 'inf'::DOUBLE ELSE id END",
              "CASE id WHEN 3 THEN double('NaN') WHEN 4 THEN NULL WHEN 5 THEN double('inf') ELSE id END"),
          List.of("repeat('é😀', 60) || id", "repeat('é😀', 60) || id"),
          List.of("encode(id::VARCHAR)", "binary(string(id))"),
          List.of("DATE '1969-12-29' + id::INTEGER", "DATE'1969-12-29' + int(id)"),
          List.of("make_timestamp(id * 1000001)::TIMESTAMPTZ", "timestamp_micros(id * 1000001)"),
          List.of("make_timestamp(id * 1000001)", "timestamp_micros(id * 1000001)"),
          List.of(
              "TRY_CAST('00000000-0000-0000-0000-00000000000a' AS UUID)",
              "'00000000-0000-0000-0000-00000000000a'"),
          List.of("[[id], NULL]", "array(array(id), NULL)"),
          List.of("{'a': {'b': id}, 'c': [id]}", "struct(struct(id), array(id))"),
          List.of("[{'a': id}]", "array(struct(id))"));

  private static String columns(int engine) {
    return IntStream.range(0, TYPES.size())
        .mapToObj(i -> TYPES.get(i).get(engine) + " AS c" + i)
        .collect(Collectors.joining(", ", "SELECT id, id % 2 AS half, ", " FROM "));
  }

  @ParameterizedTest(name = "delta: {0}")
  @ValueSource(booleans = {true, false})
  void sparkReadsAndSkipsEveryTypeAfterTidying(boolean delta) {
    Stored sink = new Stored(delta, "types");
    MemorySource ids = Sources.memory("ids", Schema.of("id BIGINT NOT NULL"));
    Node node =
        ids.node()
            .requires("id BETWEEN 0 AND 99")
            .pipe(columns(0) + "input")
            .write(sink.sink().partitionedBy("half"));
    // Enough commits for a checkpoint, for compaction and for merged manifests.
    for (long id = 0; id < 23; id++) {
      ids.apply(
          Changes.insert(List.of(List.of(id)))
              .andDelete(id == 21 ? List.of(List.of(20L)) : List.of()));
      node.refresh();
    }
    // A sink may not ask for so short a retention.
    Stores.format(delta ? "delta" : "iceberg")
        .at(sink.path.toString(), Map.of())
        .tidy(Duration.ZERO);
    String expected = "(" + columns(1) + "range(0, 23, 1, 1) WHERE id <> 20)";
    List<String> filters =
        List.of(
            "c2 = 22",
            "c6 > 18446744073709551614",
            "c8 < -5",
            "c10 >= 16.5",
            "c11",
            "c12 = float('NaN')",
            "c13 = double('NaN')",
            "c13 IS NULL",
            "c13 < 1",
            "c13 > 21",
            "c14 >= repeat('é😀', 60) || 9",
            "c16 < DATE'1970-01-01'",
            "c17 >= timestamp_micros(22000022)",
            "c18 = timestamp_micros(21000021)",
            "half = 1 AND id < 2");
    List<String> queries = new ArrayList<>();
    for (String table : List.of(expected, sink.inSpark)) {
      String tag = table.equals(expected) ? "want " : "got ";
      queries.add(tagged(tag, "SELECT * FROM " + table));
      for (int i = 0; i < filters.size(); i++) {
        queries.add(tagged(tag + i, "SELECT id FROM " + table + " WHERE " + filters.get(i)));
      }
    }
    List<String> seen = spark.sql(String.join(" UNION ALL ", queries));
    assertThat(withTag("got", seen)).containsExactlyInAnyOrderElementsOf(withTag("want", seen));
  }
}
