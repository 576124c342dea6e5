package dev.surety.cli;

import static dev.surety.cli.Invocation.surety;
import static dev.surety.cli.Invocation.write;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunCommandTest {
  @TempDir Path folder = Path.of("");

  @BeforeEach
  void writeData() {
    write(folder, "t.csv", "a,s", "9007199254740993,\"é, \"\"x\"\"\"", "0,");
  }

  private void model(String... lines) {
    write(
        folder,
        "surety.yml",
        "sources: {t: {path: t.csv, columns: {a: BIGINT NOT NULL, s: VARCHAR}}}",
        String.join("\n", lines));
  }

  @Test
  void printsExactCellsInEachFormat() {
    model("models: {m: {sql: \"SELECT a, 0.10 AS d, s, '' AS e FROM t ORDER BY a\"}}");
    assertThat(surety("run", folder, "--format", "csv").exits(0).out)
        .isEqualTo("a,d,s,e\n0,0.10,,\"\"\n9007199254740993,0.10,\"é, \"\"x\"\"\",\"\"\n");
    assertThat(surety("run", folder, "--format", "json").exits(0).out.lines())
        .containsExactly(
            "{\"a\":\"0\",\"d\":\"0.10\",\"s\":null,\"e\":\"\"}",
            "{\"a\":\"9007199254740993\",\"d\":\"0.10\",\"s\":\"é, \\\"x\\\"\",\"e\":\"\"}");
    assertThat(surety("run", folder).exits(0).out.lines())
        .containsExactly(
            "               a |    d | s      | e",
            "-----------------+------+--------+---",
            "               0 | 0.10 | NULL   | ''",
            "9007199254740993 | 0.10 | é, \"x\" | ''",
            "(2 rows)");
  }

  @Test
  void printsStructsThatHaveNoFieldNames() {
    model(
        "models:",
        "  m:",
        "    sql: SELECT (a, 0.5) AS r, [row(row(a), {k:a})] AS l FROM t ORDER BY a DESC",
        "  n:",
        "    sql: SELECT m.r FROM m JOIN m AS o USING (l) WHERE m.r = (0, 0.5)");
    assertThat(surety("run", folder, "--model", "m", "--format", "csv").exits(0).out.lines())
        .containsExactly(
            "r,l",
            "\"(9007199254740993, 0.5)\",\"[((9007199254740993), {'k': 9007199254740993})]\"",
            "\"(0, 0.5)\",\"[((0), {'k': 0})]\"");
    assertThat(surety("run", folder, "--model", "n", "--format", "csv").exits(0).out)
        .isEqualTo("r\n\"(0, 0.5)\"\n");
  }

  @Test
  void noCounterexampleHoldsAnInstantThatARunWouldRefuse() {
    write(
        folder,
        "surety.yml",
        "timezone: Asia/Tokyo",
        "sources: {t: {columns: {z: TIMESTAMPTZ NOT NULL}}}",
        "models: {m: {sql: SELECT year(z) AS y FROM t, ensures: [y <= 9999, y < 9999]}}");
    assertThat(surety("check", folder).out)
        .doesNotContain("can break `y <= 9999`")
        .contains("can break `y < 9999`");
  }

  @Test
  void refusesWhatIsNotProvedUnlessTold() {
    model("models: {m: {sql: SELECT a FROM t, ensures: [a > 0]}}");
    Invocation refused = surety("run", folder).exits(1);
    assertThat(refused.out).isEmpty();
    assertThat(refused.err).contains("`a > 0`", "--unverified");
    assertThat(surety("run", folder, "--unverified").exits(0).out).contains("(2 rows)");
  }

  @Test
  void refusesABadBatchWithTheClauseTheCountAndRows() {
    model("models: {m: {sql: SELECT a FROM t, requires: {t: [a > 0]}}}");
    Invocation refused = surety("run", folder).exits(1);
    assertThat(refused.out).isEmpty();
    assertThat(refused.err).contains("t: 1 row breaks a > 0", "0 | NULL");
  }

  @Test
  void aParamIsAValueAndNeverSql() {
    model("params: {n: 1, code: '1'}", "models: {m: {sql: 'SELECT $n + 1 AS n, $code AS code'}}");
    assertThat(
            surety("run", folder, "--format", "csv", "--param", "n=1.5", "--param", "code=0'7 --")
                .exits(0)
                .out)
        .isEqualTo("n,code\n2.5,0'7 --\n");
  }

  @Test
  void asksWhichModelIfThereAreSeveral() {
    model("models: {m: {sql: SELECT 1}, n: {sql: SELECT nothing}}");
    assertThat(surety("run", folder).exits(2).err).contains("--model");
    surety("run", folder, "--model", "M").exits(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "path: none.csv | 2 | none.csv",
        "path: '${SURETY_TEST_UNSET}/t.csv' | 2 | SURETY_TEST_UNSET is not set",
        "delta: table | 2 | table",
        "iceberg: table | 2 | table",
        "iceberg: t, options: {uri: '${SURETY_TEST_UNSET}'} | 2 | SURETY_TEST_UNSET is not set"
      })
  void onlyARunNeedsTheData(String location, int exit, String message) {
    write(
        folder,
        "surety.yml",
        "sources: {t: {" + location + ", columns: {a: INT}}}",
        "models: {m: {sql: FROM t}}");
    surety("check", folder).exits(0);
    assertThat(surety("run", folder).exits(exit).err).contains(message);
  }

  @ParameterizedTest
  @CsvSource({"Broken pipe, 0", "No space left on device, 2"})
  void onlyAClosedPipeEndsQuietly(String failure, int exit) {
    model("models: {m: {sql: FROM range(100000)}}");
    OutputStream failing =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            throw new IOException(failure);
          }
        };
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    assertThat(Main.run(new String[] {"run", folder.toString()}, failing, err)).isEqualTo(exit);
    assertThat(err.toString(StandardCharsets.UTF_8).contains(failure)).isEqualTo(exit != 0);
  }

  @Test
  void explainsAndWritesTheCheckedPlan() {
    model("models: {up: {sql: SELECT DISTINCT a FROM t WHERE a > 0}, m: {sql: SELECT a FROM up}}");
    assertThat(surety("explain", folder, "--model", "up").exits(0).out)
        .containsSubsequence("key  a", "Filter a > 0", "Scan t", "not_null(a)");
    assertThat(surety("sql", folder, "--model", "m", "--dialect", "duckdb").exits(0).out)
        .contains("\"t\"")
        .endsWith(";\n");
  }

  @Test
  void initWritesAProjectThatChecksAndRuns() throws IOException {
    write(
        folder,
        "data/Order Lines.jsonl",
        "{\"id\": 1, \"unit price\": 2.5, \"no\": null}",
        "{\"id\": 2}");
    write(folder, "data/broken.parquet", "not Parquet");
    assertThat(surety("init", folder).exits(0).err).contains("left out", "broken.parquet");
    String written = Files.readString(folder.resolve("surety.yml"));
    assertThat(written)
        .contains("id: BIGINT NOT NULL", "unique(id)", "id BETWEEN -1000000000 AND 1000000000");
    surety("check", folder).exits(0);
    assertThat(surety("run", folder, "--model", "stg_order_lines").exits(0).out)
        .contains("(2 rows)");
    assertThat(surety("run", folder, "--model", "stg_t").exits(0).out).contains("9007199254740993");
    assertThat(surety("init", folder).exits(2).err).contains("never overwrites");
    assertThat(folder.resolve("surety.yml")).hasContent(written);
  }
}
