package dev.surety.cli;

import static dev.surety.cli.Invocation.surety;
import static dev.surety.cli.Invocation.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RefreshCommandTest {
  private static final String SALES =
      "sources: {sales: {path: 'in/*.csv', columns: {id: BIGINT NOT NULL, shop: VARCHAR, amount: INTEGER},"
          + " requires: [unique(id)]}}";
  private static final String TOTALS = "SELECT shop, sum(amount) AS total FROM sales GROUP BY shop";

  @TempDir Path folder = Path.of("");

  private void models(String... models) {
    write(folder, "surety.yml", SALES, "models: {" + String.join(", ", models) + "}");
  }

  private static String model(String name, String sql, String sink) {
    return name + ": {sql: \"" + sql + "\", sink: {" + sink + "}}";
  }

  private void sell(String file, String row) {
    write(folder, "in/" + file + ".csv", "id,shop,amount", row);
  }

  private JsonNode refresh(int exit, Object... more) throws IOException {
    Object[] args =
        Stream.concat(Stream.of("refresh", folder, "--format", "json"), Stream.of(more)).toArray();
    return surety(args).exits(exit).json().get(0).get("sinks");
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "iceberg"})
  void aSinkIsASourceOfAnotherProject(String format) throws IOException {
    models(
        model("totals", TOTALS, format + ": out/totals, partition_by: shop, retention: 30 days"));
    sell("a", "1,north,5");
    refresh(0);
    sell("b", "2,north,2");

    JsonNode sink = refresh(0).get(0);

    assertThat(sink.get("action").asText()).isEqualTo("changed");
    assertThat(sink.get("rows_deleted").asInt()).isEqualTo(1);
    assertThat(sink.at("/preconditions/0/checked").asText()).isEqualTo("changed_rows");
    Path reader =
        write(
            folder.resolve("reader"),
            "surety.yml",
            "sources: {totals: {" + format + ": ../out/totals, requires: [total > 0]}}",
            "models: {" + model("copy", "FROM totals", "parquet: copy.parquet") + "}");
    assertThat(surety("run", reader, "--format", "csv").exits(0).out)
        .isEqualTo("shop,total\nnorth,7\n");
    assertThat(surety("refresh", reader).exits(0).out).contains("metadata proves total > 0");
  }

  @Test
  void aRefusedBatchLeavesTheSinkAndTheOthersGoOn() throws IOException {
    models(
        "positive: {sql: FROM sales, requires: {sales: [amount > 0]}, sink: {parquet: p.parquet}}",
        model("totals", TOTALS, "delta: out/totals"));
    sell("a", "1,north,5");
    refresh(0);
    byte[] before = Files.readAllBytes(folder.resolve("p.parquet"));
    sell("b", "2,north,-2");

    JsonNode sinks = refresh(1);

    assertThat(sinks.findValuesAsText("action")).containsExactly("refused", "changed");
    assertThat(sinks.at("/0/error").asText()).contains("1 row breaks amount > 0");
    assertThat(folder.resolve("p.parquet")).hasBinaryContent(before);
    sell("b", "2,north,2");
    assertThat(refresh(0).findValuesAsText("action")).containsExactly("changed", "recomputed");
  }

  @Test
  void aModelThatIsNotProvedStopsNoOtherSink() throws IOException {
    models(
        model("ratio", "SELECT 1 // amount AS r FROM sales", "parquet: r.parquet"),
        model("totals", TOTALS, "parquet: t.parquet"));
    sell("a", "1,north,5");

    assertThat(refresh(1).findValuesAsText("action")).containsExactly("refused", "replaced");
    assertThat(refresh(0, "--model", "totals").findValuesAsText("action"))
        .containsExactly("up_to_date");
  }

  @Test
  void aStatusWritesNothing() throws IOException {
    models(model("totals", TOTALS, "delta: out/totals"));
    sell("a", "1,north,5");

    assertThat(refresh(0, "--status").at("/0/action").asText()).isEqualTo("behind");

    assertThat(folder.resolve("out")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "FROM sales LIMIT 1 | delta: out | 1 | not_deterministic",
        "SELECT to_seconds(1) AS span FROM sales | iceberg: out | 1 | span",
        "FROM sales | delta: out, partition_by: shp | 2 | did you mean shop",
        "FROM sales | parquet: out.parquet, partition_by: shop | 2 | only a Delta or Iceberg sink",
        "SELECT id FROM sales | delta: out, partition_by: id | 2 | all of its columns",
        "FROM sales | parquet: out.parquet, options: {a: b} | 2 | has no options",
        "FROM sales | delta: out, retention: 1 minute | 2 | write it as 7 days",
        "FROM sales | delta: out, retention: 0 days | 2 | under an hour"
      })
  void checkRefusesWhatNoRefreshCouldWrite(String sql, String sink, int exit, String message) {
    models(model("kept", sql, sink));
    sell("a", "1,north,5");

    Invocation checked = surety("check", folder).exits(exit);

    assertThat(checked.out + checked.err).contains(message, "surety.yml:2");
    assertThat(surety("refresh", folder).exits(exit).err).contains(message);
  }

  @Test
  void checkNeedsNoVariableOfASink() {
    models(model("totals", TOTALS, "delta: '${SURETY_TEST_UNSET}/totals'"));

    surety("check", folder).exits(0);
    assertThat(surety("refresh", folder).exits(2).err).contains("SURETY_TEST_UNSET");
  }

  @Test
  void twoModelsCannotShareASink() {
    models(model("one", TOTALS, "delta: out"), model("two", "FROM sales", "delta: ./out"));

    assertThat(surety("check", folder).exits(2).out).contains("have the same sink");
  }

  @Test
  void aWatchGoesOnAfterARefusal() throws Exception {
    models(model("totals", TOTALS, "delta: out/totals"));
    sell("a", "1,north,5");
    sell("b", "1,north,5");
    PipedInputStream printed = new PipedInputStream(1 << 16);
    OutputStream out = new PipedOutputStream(printed);
    String[] args = {
      "refresh", folder.toString(), "--watch", "--interval", "0.05", "--format", "json"
    };
    Thread watch = new Thread(() -> Main.run(args, out, OutputStream.nullOutputStream()));
    BufferedReader lines = new BufferedReader(new InputStreamReader(printed, UTF_8));
    watch.start();

    assertThat(lines.readLine()).contains("\"refused\"");
    Files.delete(folder.resolve("in/b.csv"));
    String next = lines.readLine();
    // A refresh may have seen the file go.
    assertThat(next.contains("\"refused\"") ? lines.readLine() : next).contains("\"replaced\"");

    watch.interrupt();
    watch.join();
  }

  @ParameterizedTest
  @ValueSource(strings = {"max_rows($n)", "'id references sales(id * $n // 2)'"})
  void aClauseWhoseParameterChangedIsCheckedAgain(String clause) throws IOException {
    write(
        folder,
        "surety.yml",
        SALES,
        "params: {n: 2}",
        "models: {m: {sql: FROM sales, requires: {sales: [" + clause + "]}, sink: {delta: out}}}");
    sell("a", "1,north,5");
    sell("b", "2,north,5");
    refresh(0);

    assertThat(refresh(1, "--param", "n=1").at("/0/error").asText()).contains("$n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "path: 'in/*.parquet' | parquet: ./in/copy.parquet | 2",
        "path: 'link/*.parquet' | parquet: in/copy.parquet | 2",
        "path: copy.parquet | parquet: copy.parquet | 2",
        "path: 'in/**/*.parquet' | parquet: link/copy.parquet | 2",
        "path: '**/*.parquet' | delta: out/copy | 2",
        "path: 'in/*/*/*.parquet' | delta: in/copy, partition_by: shop | 2",
        "path: 'in/*/*/*.parquet' | iceberg: in/copy | 2",
        "path: 'in/**/*.json' | delta: in/copy | 2",
        "delta: in/table | delta: link/table | 2",
        "iceberg: in/table | iceberg: in/table/ | 2",
        "path: 'in/*.parquet' | delta: in/copy | 0",
        "path: 'in/**/*.csv' | parquet: in/copy.parquet | 0",
        "path: 'in/{a,b}*.parquet' | parquet: in/a.parquet | 0",
        "path: '${SURETY_TEST_UNSET}/*.parquet' | parquet: copy.parquet | 0",
        "delta: in/table | delta: in/table_2 | 0"
      })
  void noSinkFeedsItsOwnSource(String source, String sink, int exit) throws IOException {
    Files.createSymbolicLink(folder.resolve("link"), Files.createDirectory(folder.resolve("in")));
    write(
        folder,
        "surety.yml",
        "sources: {sales: {" + source + ", columns: {id: BIGINT, shop: VARCHAR}}}",
        "models: {" + model("copy", "FROM sales", sink) + "}");

    surety("check", folder).exits(exit);
    if (exit != 0) {
      assertThat(surety("refresh", folder, "--full").exits(exit).err)
          .contains("the source sales would read the sink of copy", "surety.yml:2");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "delta: gone | there is no table here",
        "path: 'in/*.csv', columns: {id: BIGINT}, requires: [unique(di)] | unknown column di"
      })
  void aBrokenSourceStopsOnlyThoseThatReadIt(String source, String message) throws IOException {
    write(
        folder,
        "surety.yml",
        SALES.replace("sources: {", "sources: {other: {" + source + "}, "),
        "models:",
        "  " + model("copy", "FROM other", "parquet: c.parquet"),
        "  " + model("totals", TOTALS, "parquet: t.parquet"));
    sell("a", "1,north,5");

    JsonNode sinks = refresh(2);

    assertThat(sinks.findValuesAsText("action")).containsExactly("refused", "replaced");
    assertThat(sinks.at("/0/error").asText()).contains(message);
  }
}
