package dev.surety.cli;

import static dev.surety.cli.Invocation.surety;
import static dev.surety.cli.Invocation.write;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.annotation.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckCommandTest {
  private static final String SOURCE = "sources: {t: {columns: {a: INTEGER NOT NULL, b: INTEGER}}}";

  @TempDir Path folder = Path.of("");

  @Test
  void printsOneLineForEachFolderEvenAfterABrokenOne() throws IOException {
    Path good =
        write(folder.resolve("good"), "surety.yml", SOURCE, "models: {m: {sql: SELECT a FROM t}}");
    Invocation check = surety("check", "--format", "json", folder + "/none", good + "/").exits(2);
    assertThat(check.out.lines()).hasSize(2);
    assertThat(check.json().get(0).at("/errors/0/code").asText()).isEqualTo("missing_file");
    assertThat(check.json().get(1).get("project").asText()).isEqualTo(good + "/");
    assertThat(check.json().get(1).get("proved").asBoolean()).isTrue();
  }

  @Test
  void reportsAHazardWithItsPlaceItsRowsAndItsNeeds() throws IOException {
    write(folder, "surety.yml", SOURCE, "models: {m: {ensures: [not_null(a), not_null(q)]}}");
    write(folder, "models/m.sql", "SELECT a,", "  100 // b AS q FROM t");
    JsonNode model =
        surety("check", "--format", "json", folder).exits(1).json().get(0).at("/models/0");
    assertThat(model.get("status").asText()).isEqualTo("not_proved");
    assertThat(model.get("ensures").findValuesAsText("verdict"))
        .containsExactly("proved", "refuted");
    assertThat(model.at("/ensures/1/counterexample/inputs/t/0/b").isNull()).isTrue();
    assertThat(model.at("/columns/0/facts/0").asText()).isEqualTo("not_null(a)");
    assertThat(model.at("/safety/needs/t/0").asText()).contains("b <> 0");
    JsonNode hazard = model.at("/safety/hazards/0");
    assertThat(
            Stream.of("kind", "expression", "file", "line", "column")
                .map(key -> hazard.get(key).asText()))
        .containsExactly("division_by_zero", "100 // b", "models/m.sql", "2", "7");
    assertThat(hazard.at("/counterexample/inputs/t/0/b").textValue()).isEqualTo("0");
    assertThat(surety("check", folder).out)
        .contains("2 |   100 // b AS q FROM t\n  |       ^^\n", "<-- breaks it", "--fix");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "on_unproved: error | 1 | refuted | error[division_by_zero]",
        "on_unproved: warn | 0 | refuted | warning[division_by_zero]",
        "on_unproved: check | 0 | refuted | warning[division_by_zero]",
        "on_inferred: warn | 0 | proved | warning[division_by_zero]",
        "on_inferred: {overflow: warn} | 1 | refuted | error[division_by_zero]",
        "on_inferred: {division_by_zero: ignore} | 0 | proved |"
      })
  void settingsDecideTheExitCode(String setting, int exit, String safety, @Nullable String message)
      throws IOException {
    write(folder, "surety.yml", SOURCE, setting, "models: {m: {sql: SELECT 100 // b FROM t}}");
    JsonNode report = surety("check", "--format", "json", folder).exits(exit).json().get(0);
    assertThat(report.at("/models/0/safety/verdict").asText()).isEqualTo(safety);
    String text = surety("check", folder).exits(exit).out;
    if (message == null) {
      assertThat(text).doesNotContain("division_by_zero", "b <> 0");
    } else {
      assertThat(text).contains(message);
    }
  }

  @Test
  void foldsRemoteHazardsAfterTheOthers() {
    write(
        folder,
        "surety.yml",
        "sources: {t: {columns: {a: BIGINT, b: BIGINT, c: BIGINT}}}",
        "models: {m: {sql: 'SELECT a + b, a - b, a + 7, 1 // c FROM t'}}");
    String text = surety("check", folder).exits(1).out;
    assertThat(text).containsSubsequence("error[division_by_zero]", "2 other expressions", "t: a ");
    assertThat(text).containsOnlyOnce("error[overflow]");
  }

  @Test
  void namesBothModelsOfABrokenLink() {
    write(
        folder,
        "surety.yml",
        SOURCE,
        "models:",
        "  down: {sql: SELECT a FROM up, requires: {up: [a > 0]}}",
        "  up: {sql: SELECT a FROM t}");
    assertThat(surety("check", folder).exits(1).out)
        .contains("error[broken_link]: down requires `a > 0` of up", "surety.yml:3:49");
  }

  @Test
  void escapesControlCharacters() {
    write(
        folder,
        "surety.yml",
        "models: {\"m\\e[2J\": {sql: \"SELECT 1 AS \\\"a\\e\\\"\", ensures: [max_rows(0)]}}");
    assertThat(surety("check", folder).exits(1).out)
        .contains("m\\u001b[2J")
        .doesNotContain("\u001b");
  }

  @Test
  void fixProvesAChainAndThenAddsNothing() throws IOException {
    write(
        folder,
        "surety.yml",
        "# kept",
        "sources:",
        "  t:",
        "    columns: {a: INTEGER, b: INTEGER} # kept too",
        "models:",
        "  first: {sql: 'SELECT a * 2 AS x, b FROM t'}",
        "  second: {sql: 'SELECT x + 1 AS y, b FROM first'}",
        "  third: {sql: SELECT y / b AS z FROM second}");
    assertThat(surety("check", "--fix", folder).exits(0).err)
        .containsPattern("added [1-9]\\d* clauses");
    String fixed = Files.readString(folder.resolve("surety.yml"));
    assertThat(fixed).startsWith("# kept\n").contains("# kept too\n    requires:\n      - ");
    assertThat(surety("check", "--fix", folder).exits(0).err).contains("added 0 clauses");
    assertThat(folder.resolve("surety.yml")).hasContent(fixed);
    assertThat(folder.toFile().list()).containsExactly("surety.yml");
  }

  @Test
  void fixMakesAnEntryForAModelOfASchemaFile() throws IOException {
    write(folder, "surety.yml", "schema: schema.sql");
    write(folder, "schema.sql", "CREATE TABLE t (b INTEGER NOT NULL);");
    write(folder, "models/m.sql", "SELECT 1 // b FROM t");
    surety("check", "--fix", folder).exits(0);
    assertThat(Files.readString(folder.resolve("surety.yml")))
        .startsWith("schema: schema.sql\nmodels:\n  m:\n    requires:\n      t:\n        - b <> 0");
  }

  @Test
  void fixLeavesAnEntryThatAnAnchorSharesAlone() throws IOException {
    String sources = "sources:\n  t: &same {columns: {b: INTEGER NOT NULL}}\n  u: *same\n";
    write(folder, "surety.yml", sources + "models:\n  m:\n    sql: SELECT 1 // b FROM t");
    surety("check", "--fix", folder).exits(0);
    assertThat(Files.readString(folder.resolve("surety.yml")))
        .startsWith(sources)
        .contains("    requires:\n      t:\n        - b <> 0");
  }

  @Test
  void writesCertificates() throws IOException {
    Path proofs = folder.resolve("proofs");
    surety("check", "--certificate", proofs, "../examples/orders").exits(0);
    assertThat(Files.readString(proofs.resolve("unit_prices-1.smt2"))).contains("(check-sat)");
  }

  @ParameterizedTest
  @CsvSource({
    "export . --model m, 1, `surety export` is not supported",
    "check --format sarif, 1, --format sarif is not supported",
    "check --plan p.json, 1, --plan is not supported",
    "run --engine polars, 1, --engine polars is not supported",
    "sql --dialect spark, 1, --dialect spark is not supported",
    "chek, 2, check",
    "check --format yaml, 2, --format",
    "check --semantics duckbd, 2, did you mean duckdb?",
    "check ../examples/orders --model unit_price, 2, did you mean unit_prices?",
    "check ../examples/orders --param x=1, 2, no parameter x"
  })
  void refusesWhatItCannotDo(String args, int exit, String message) {
    Invocation refused = surety((Object[]) args.split(" ")).exits(exit);
    assertThat(refused.err).contains(message);
    assertThat(refused.out).isEmpty();
  }
}
