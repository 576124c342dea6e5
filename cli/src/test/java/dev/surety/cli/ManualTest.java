package dev.surety.cli;

import static dev.surety.cli.Invocation.surety;
import static dev.surety.cli.Invocation.write;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the examples in the README and the manual. A fenced block whose language is followed by a
 * file name is written to that file, or must equal it if it is under {@code examples/}. A {@code
 * console} block is run, and must print its lines, where "..." stands for any lines.
 */
class ManualTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w*) ?(\\S*)\\n(.*?)^```$");
  private static final Pattern COMMAND =
      Pattern.compile("(?ms)^\\$ (?:\\./)?surety (.*?)\\n(.*?)(?=^\\$ |\\z)");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]+)[^)]*\\)");

  @TempDir Path folder = Path.of("");

  static List<Path> pages() throws IOException {
    try (Stream<Path> manual = Files.list(ROOT.resolve("docs"))) {
      return Stream.concat(
              Stream.of(ROOT.resolve("README.md"), ROOT.resolve("CONTRIBUTING.md")),
              manual.sorted())
          .filter(page -> page.toString().endsWith(".md"))
          .collect(Collectors.toList());
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void linksLeadSomewhere(Path page) throws IOException {
    assertThat(
            LINK.matcher(Files.readString(page))
                .results()
                .map(link -> page.resolveSibling(link.group(1))))
        .allMatch(Files::exists);
  }

  @ParameterizedTest
  @MethodSource("pages")
  void examplesDoWhatTheySay(Path page) throws IOException {
    Matcher block = BLOCK.matcher(Files.readString(page));
    while (block.find()) {
      String file = block.group(2);
      if (block.group(1).equals("console")) {
        COMMAND
            .matcher(block.group(3))
            .results()
            .forEach(each -> run(each.group(1), each.group(2)));
      } else if (file.startsWith("examples/")) {
        assertThat(ROOT.resolve(file)).hasContent(block.group(3));
      } else if (!file.isEmpty()) {
        write(folder, file, block.group(3).stripTrailing());
      }
    }
  }

  private void run(String command, String expected) {
    Invocation done =
        surety(
            Arrays.stream(command.split(" "))
                .map(
                    arg ->
                        arg.startsWith("examples/")
                            ? ROOT.resolve(arg)
                            : arg.equals(".") ? folder : arg)
                .toArray());
    String printed =
        (done.err + done.out).replace(folder + "/", "").replace("../examples", "examples");
    String pattern =
        expected
            .lines()
            .map(line -> line.equals("...") ? "(?s:.*\\n)?" : Pattern.quote(line + "\n"))
            .collect(Collectors.joining());
    assertThat(printed).as("surety " + command).matches(pattern);
  }
}
