package dev.surety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.surety.core.plan.Lists;
import dev.surety.internal.project.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ProjectTest {
  private static final String SOURCE =
      "sources: {t: {columns: {a: INTEGER NOT NULL, b: INTEGER}}}\n";

  @TempDir Path folder = Path.of("");

  private Project project(String yaml) throws IOException {
    Files.writeString(folder.resolve("surety.yml"), yaml);
    return Project.at(folder);
  }

  private static List<String> statuses(Report report) {
    return Lists.map(report.models(), model -> model.name() + " " + model.status().label());
  }

  static Stream<Arguments> mistakes() {
    return Stream.of(
        arguments("", "empty_file", "1:1", "is empty"),
        arguments("models: [a\nb: c", "bad_yaml", "2:2", "expected"),
        arguments("a: \u0001", "bad_yaml", "1:4", "U+0001"),
        arguments("[".repeat(1000), "bad_yaml", "1:65", "nesting"),
        arguments(
            "models:\n  m:\n    ensures:\n      - \"a b\" = 0",
            "bad_yaml",
            "4:15",
            "single quotes"),
        arguments("sources: {t: {columns: {a: DECIMAL(9,2)}}}", "bad_value", "1:28", "put quotes"),
        arguments("models: {m: {sql: SELECT 1, 2}}", "unknown_key", "1:29", "put quotes"),
        arguments("- a", "bad_value", "1:1", "must be a mapping"),
        arguments("\uFEFF# c\r\nmodles: {}\r\n", "unknown_key", "2:1", "did you mean models?"),
        arguments("models:\n  m: {ensure: []}", "unknown_key", "2:7", "did you mean ensures?"),
        arguments("models: {}\nmodels: {}", "duplicate_key", "2:1", "twice"),
        arguments("sources: {t: {columns: {a: INT, A: INT}}}", "duplicate_key", "1:33", "case"),
        arguments("on_inferred: {overflow: wran}", "bad_value", "1:25", "did you mean warn?"),
        arguments("timezone: Europe/Olso", "bad_value", "1:11", "did you mean Europe/Oslo?"),
        arguments("models_dir: none", "missing_file", "1:13", "none"),
        arguments("schema: none.sql", "missing_file", "1:9", "none.sql"),
        arguments("sources: {t: {path: a, delta: b}}", "bad_value", "1:31", "both"),
        arguments(
            "sources: {t: {path: a, options: {b: c}}}", "bad_value", "1:33", "does not apply"),
        arguments(
            "sources: {t: {delta: a, csv: {skip: 1}}}", "bad_value", "1:30", "does not apply"),
        arguments("sources: {t: {path: a.csv}}", "missing_columns", "1:11", "surety init"),
        arguments("sources: {t: {path: a.parquet}}", "bad_data_file", "1:21", "a.parquet"),
        arguments("sources: {t: {csv: {skip: x}}}", "bad_value", "1:27", "number"),
        arguments("sources: {t: {columns: {a: BIGNIT}}}", "unknown_type", "1:28", "BIGNIT"),
        arguments(
            "sources: {t: {columns: {qty: INT}, requires: [0 < qyt]}}",
            "unknown_column",
            "1:51",
            "did you mean qty?"),
        arguments(SOURCE + "models: {T: {sql: SELECT 1}}", "duplicate_name", "2:10", "both"),
        arguments(SOURCE + "models: {m: }", "missing_file", "2:10", "models/m.sql"),
        arguments(SOURCE + "models: {m: {requires: [a > 0]}}", "bad_value", "2:24", "by table"),
        arguments(
            SOURCE + "models: {m: {sql: FROM tt}}", "unknown_table", "2:24", "did you mean t?"),
        arguments(
            SOURCE + "models:\n  m:\n    sql: |\n      SELECT a,\n        bb FROM t\n",
            "unknown_column",
            "6:9",
            "did you mean b?"),
        arguments(
            SOURCE + "models: {m: {sql: SELECT 1, requires: {t: [a > 0]}}}",
            "not_an_input",
            "2:40",
            "does not read t"),
        arguments(
            SOURCE + "models: {m: {sql: FROM t, requires: {t: [a > 1, a < 1]}}}",
            "unsatisfiable",
            "2:10",
            "t"),
        arguments("models: {x: {sql: FROM y}, y: {sql: FROM x}}", "cycle", "1:42", "x -> y -> x"));
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void namesThePlaceAndCauseOfAMistake(String yaml, String code, String place, String words)
      throws IOException {
    Report report = project(yaml).check();
    Diagnostic error =
        Lists.concat(report.errors(), Lists.flatMap(report.models(), ModelReport::errors)).get(0);
    assertThat(error.code()).as(error.toString()).isEqualTo(code);
    assertThat(error.toString()).startsWith("surety.yml:" + place + ": ").contains(words);
    assertThat(report.invalid()).isTrue();
    assertThat(report.accepted()).isFalse();
  }

  @Test
  void aMistakeStopsOnlyWhatDependsOnIt() throws IOException {
    Report report =
        project(
                SOURCE
                    + "models: {below: {sql: FROM bad}, bad: {sql: SELECT zz FROM t}, good: {sql: FROM t}}")
            .check();
    assertThat(statuses(report)).containsExactly("bad invalid", "below invalid", "good proved");
  }

  @Test
  void nothingRestsOnAModelUnderOtherSemantics() throws IOException {
    Project project =
        project(
            SOURCE
                + "models:\n"
                + "  up: {sql: SELECT 1 AS a, semantics: polars, ensures: [a = 1]}\n"
                + "  down: {sql: SELECT a FROM up WHERE a > 0, ensures: [a > 0, a = 1]}");
    Report report = project.check();
    assertThat(statuses(report)).containsExactly("up unsupported", "down not_proved");
    assertThat(report.model("up").ensures().get(0).verdict()).isEqualTo(Verdict.UNKNOWN);
    assertThat(report.model("down").ensures())
        .extracting(ClauseReport::verdict)
        .containsExactly(Verdict.PROVED, Verdict.UNKNOWN);
    assertThat(report.invalid()).isFalse();
    assertThat(project.withSemantics("reference").check().proved()).isTrue();
    assertThatThrownBy(() -> project.unverified().run("down"))
        .isInstanceOf(UnsupportedException.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{models: {m: {sql: SELECT 1 AS a, ensures: [approx(a = 1)]}}} | not_proved",
        "{models: {m: {sql: SELECT 1, sink: {parquet: out, reproducible: equivalent(floats = plan)}}}} | proved"
      })
  void whatIsNotBuiltIsNoMistake(String yaml, String status) throws IOException {
    Report report = project(yaml).check();
    assertThat(statuses(report)).containsExactly("m " + status);
    assertThat(report.invalid()).isFalse();
  }

  @Test
  void aMissingFormatNamesItsModule() {
    assertThatThrownBy(() -> Stores.format("hudi"))
        .isInstanceOf(UnsupportedException.class)
        .hasMessageContaining("add the dependency dev.surety:surety-hudi");
  }

  @Test
  void readsWhatJsonWritersWrite() throws IOException {
    String json = "{\n\t\"models\": {\"m\": {\"sql\": \"SELECT 4 \\/ 2 AS \\u00e9\"}}\n}";
    assertThat(project(json).check().model("m").columns().get(0).name()).isEqualTo("é");
  }

  @Test
  void warnsOfAPreconditionThatNothingCanUse() throws IOException {
    String yaml = SOURCE + "models: {m: {sql: FROM t, requires: {t: [approx(a > 0)]}%s}}";
    assertThat(project(String.format(yaml, "")).check().model("m").warnings())
        .extracting(Diagnostic::code)
        .containsExactly("unused_precondition");
    assertThat(
            project(String.format(yaml, ", allow: [unused_precondition]"))
                .check()
                .model("m")
                .warnings())
        .isEmpty();
  }

  @Test
  void checksFromSeveralThreadsAtOnce() throws IOException {
    Project project =
        project(SOURCE + "models: {m: {sql: FROM t WHERE a > b, ensures: [a > b, a > 0]}}");
    assertThat(
            IntStream.range(0, 8).parallel().mapToObj(i -> project.check().model("m").toString()))
        .containsOnly(project.check().model("m").toString());
  }

  @Test
  void aModelMayRequireOfAnyTableInItsLineage() throws IOException {
    String models = "models: {up: {sql: FROM t}, down: {sql: FROM up, ensures: [a > 0]%s}}";
    assertThat(project(SOURCE + String.format(models, "")).check().proved()).isFalse();
    assertThat(project(SOURCE + String.format(models, ", requires: {t: [a > 0]}")).check().proved())
        .isTrue();
  }

  @Test
  void oneModelBringsOnlyWhatItDependsOn() throws IOException {
    Project project =
        project(SOURCE + "models: {c: {sql: SELECT zz}, b: {sql: FROM a}, a: {sql: FROM t}}");
    assertThat(statuses(project.check("b"))).containsExactly("a proved", "b proved");
  }

  @Test
  void aClauseMayNameAModelBelowIt() throws IOException {
    Project project =
        project(
            SOURCE
                + "models: {up: {sql: FROM t, ensures: [a references down(a)]}, down: {sql: FROM up}}");
    assertThat(project.check("up").models())
        .extracting(ModelReport::name)
        .containsExactly("up", "down");
  }

  @Test
  void checksALongChainWrittenBackwards() throws IOException {
    StringBuilder yaml = new StringBuilder(SOURCE + "models:\n");
    for (int i = 1000; i > 0; i--) {
      yaml.append("  m" + i + ": {sql: SELECT a FROM " + (i == 1 ? "t" : "m" + (i - 1)));
      yaml.append(", ensures: [not_null(a)]}\n");
    }
    Report report = project(yaml.toString()).check();
    assertThat(report.models()).hasSize(1000);
    assertThat(report.proved()).isTrue();
  }

  @Test
  void eachRefusalHasItsException() throws IOException {
    Files.writeString(folder.resolve("t.csv"), "a\n1\n-1\n");
    Project project =
        project(
            "sources: {t: {path: t.csv, columns: {a: INT}}}\n"
                + "models:\n"
                + "  plain: {sql: FROM 't.csv' ORDER BY a}\n"
                + "  bold: {sql: FROM t, ensures: [a > 0]}\n"
                + "  linked: {sql: FROM plain, requires: {plain: [a > 0]}}\n"
                + "  picky: {sql: FROM t, requires: {t: [a > 0]}}\n"
                + "  wrong: {sql: SELECT zz FROM t}\n");
    try (Result result = project.run("plain")) {
      assertThat(result.values()).containsExactly(List.of(-1), List.of(1));
    }
    assertThatThrownBy(() -> project.run("bold")).isExactlyInstanceOf(VerificationException.class);
    assertThatThrownBy(() -> project.run("linked")).isInstanceOf(CompositionException.class);
    assertThatThrownBy(() -> project.run("wrong")).isInstanceOf(BadInputException.class);
    assertThat(
            catchThrowableOfType(() -> project.run("picky"), PreconditionException.class)
                .violations())
        .extracting(each -> each.table() + " " + each.clause() + " " + each.sample().cells())
        .containsExactly("t a > 0 [[Optional[-1]]]");
  }
}
