package dev.surety.internal.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.surety.Location;
import dev.surety.internal.text.Snippet;
import dev.surety.internal.text.TextFile;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ScalarOffsetsTest {
  static Stream<Arguments> scalars() {
    return Stream.of(
        arguments("k: a + X", 1, 8),
        arguments("\uFEFFk: a\r\n  + X\r\n", 2, 5),
        arguments("k: 'it''s ''X'''", 1, 13),
        arguments("k: \"a\\n\\\"b\\\" \\u00e9\\x20\\U0001F600 X\"", 1, 35),
        arguments("k: \"a \\\n   \\ X\"", 2, 6),
        arguments("k: | # X\n  a\n\n    b X\n", 4, 7),
        arguments("k: >-\n  a\n  X\n", 3, 3),
        arguments("k: &X !!str a X", 1, 15),
        arguments("# \uD83D\uDE00\nk: \uD83D\uDE00 X", 2, 6),
        arguments("{\"k\": \"\\ud83d\\ude00\\tX\"}", 1, 22));
  }

  @ParameterizedTest
  @MethodSource("scalars")
  void pointsAtTheCharacterInTheFile(String yaml, int line, int column) {
    Snippet value =
        YamlDocument.parse(new TextFile("f", yaml)).entries("f").get(0).value().text("k");
    Location location = value.locate(value.text().indexOf('X'));
    assertThat(location).hasToString("f:" + line + ":" + column);
    assertThat(location.after()).startsWith("X");
  }
}
