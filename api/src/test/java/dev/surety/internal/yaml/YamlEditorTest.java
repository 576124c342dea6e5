package dev.surety.internal.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.surety.internal.text.TextFile;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class YamlEditorTest {
  private static final List<String> PATH = List.of("sources", "t", "requires");

  static Stream<Arguments> layouts() {
    return Stream.of(
        arguments(
            "sources:\n  t:\n    requires:\n      - a > 0 # why\n\n# next\nmodels:\n",
            "sources:\n  t:\n    requires:\n      - a > 0 # why\n      - b <> 0\n\n# next\nmodels:\n"),
        arguments(
            "sources:\n    T:\n        requires:\n        - a > 0",
            "sources:\n    T:\n        requires:\n        - a > 0\n        - b <> 0"),
        arguments(
            "sources:\r\n  t:\r\n    path: x # c\r\n  u:\r\n",
            "sources:\r\n  t:\r\n    path: x # c\r\n    requires:\r\n      - b <> 0\r\n  u:\r\n"),
        arguments(
            "sources:\n  t:\n    requires: # none\n    path: x\n",
            "sources:\n  t:\n    requires: # none\n      - b <> 0\n    path: x\n"),
        arguments("sources:\n  t: ~\n", "sources:\n  t:\n    requires:\n      - b <> 0\n"),
        arguments(
            "\uFEFFmodels:\n  m:\n    sql: |\n      SELECT '\uD83D\uDE00'\n\n# end\n",
            "\uFEFFmodels:\n  m:\n    sql: |\n      SELECT '\uD83D\uDE00'\nsources:\n  t:\n    requires:\n      - b <> 0\n\n# end\n"),
        arguments(
            "x: &c {a: INT}\nsources:\n  t:\n    columns: *c\n",
            "x: &c {a: INT}\nsources:\n  t:\n    columns: *c\n    requires:\n      - b <> 0\n"),
        arguments(
            "x: &c {a: INT}\nsources: {t: {columns: *c}}\n",
            "x: &c {a: INT}\nsources: {t: {columns: *c, \"requires\": [\"b <> 0\"]}}\n"),
        arguments(
            "sources:\n  t: {requires: [a > 0, ]} # c\n",
            "sources:\n  t: {requires: [a > 0, \"b <> 0\", ]} # c\n"),
        arguments(
            "sources:\n  t:\n    requires: []\n", "sources:\n  t:\n    requires: [\"b <> 0\"]\n"),
        arguments(
            "{\"sources\": {\"t\": null}}", "{\"sources\": {\"t\": {\"requires\": [\"b <> 0\"]}}}"),
        arguments(
            "{\n\t\"sources\": {\n\t\t\"t\": {\n\t\t\t\"path\": \"x\"\n\t\t}\n\t}\n}",
            "{\n\t\"sources\": {\n\t\t\"t\": {\n\t\t\t\"path\": \"x\",\n\t\t\t\"requires\": [\"b <> 0\"]\n\t\t}\n\t}\n}"));
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void addsInTheStyleOfThePlace(String before, String after) {
    assertThat(add(before, "b <> 0").content()).isEqualTo(after);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"a b\" > 'x'",
        "größe > 0",
        "s <> 'x: y'",
        "s <> ' #'",
        "-a > 0",
        "null",
        "s <> '\\\n\u0007\u2028é'"
      })
  void anyTextReadsBack(String clause) {
    for (String layout : List.of("sources:\n", "{}")) {
      assertThat(new YamlEditor(add(layout, clause)).items(PATH)).containsExactly(clause);
    }
  }

  @Test
  void severalAdditionsAtOnePlaceNestRightly() {
    Additions additions = new Additions();
    additions.add(List.of("models", "m", "requires", "t"), "c");
    additions.add(List.of("sources", "u", "requires"), "b");
    additions.add(PATH, "a");
    assertThat(editor("sources:\n  t:\n    requires:\n").with(additions).text())
        .isEqualTo(
            "sources:\n  t:\n    requires:\n      - a\n  u:\n    requires:\n      - b\n"
                + "models:\n  m:\n    requires:\n      t:\n        - c\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "sources: {t: &x {path: a}, u: *x} | true",
        "sources: {u: {requires: &r [a]}, t: {requires: *r}} | true",
        "sources: {u: &x {requires: [a]}, t: {<<: *x}} | true",
        "sources: {u: &x {path: a}, t: {<<: *x}} | false",
        "sources: {u: {columns: &c {a: INT}}, t: {columns: *c}} | false"
      })
  void knowsWhatAnAnchorShares(String yaml, boolean shared) {
    assertThat(editor(yaml).isShared(PATH)).isEqualTo(shared);
  }

  private static TextFile add(String yaml, String clause) {
    Additions additions = new Additions();
    additions.add(PATH, clause);
    return editor(yaml).with(additions);
  }

  private static YamlEditor editor(String yaml) {
    return new YamlEditor(new TextFile("surety.yml", yaml));
  }
}
