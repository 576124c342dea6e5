package dev.surety.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.plan.Lists;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/**
 * Compiles the {@code java} blocks of a page as one method, and runs it. Each must print the {@code
 * text} block that directly follows it, where "..." stands for any lines, or else nothing. A class
 * in a block is a test class, which must pass. This module alone sees all that pages use.
 */
class JavaManualTest {
  private static final Pattern SNIPPET =
      Pattern.compile("(?ms)^```java\\n(.*?)^```\\n(?:\\n```text\\n(.*?)^```$)?");
  private static final Pattern IMPORT = Pattern.compile("(?m)^import .*\\n");
  private static final Pattern TEST_CLASS = Pattern.compile("(?ms)^class (\\w+) .*?^}\\n");
  private static final String END = "end of snippet";

  @TempDir Path folder = Path.of("");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "README.md",
        "docs/java.md",
        "docs/dsl.md",
        "docs/data.md",
        "docs/testing.md",
        "docs/refresh.md"
      })
  void snippetsPrintWhatTheySay(String page) throws Exception {
    List<MatchResult> snippets =
        SNIPPET
            .matcher(Files.readString(Path.of("..", page)))
            .results()
            .collect(Collectors.toList());
    String code =
        String.join(
            "", Lists.map(snippets, each -> each.group(1) + "out.print(\"" + END + "\");\n"));

    String[] printed = run(compile(code), code).split(END, -1);

    assertThat(snippets).isNotEmpty();
    for (int i = 0; i < snippets.size(); i++) {
      String expected = Objects.requireNonNullElse(snippets.get(i).group(2), "");
      assertThat(printed[i])
          .matches(
              expected
                  .lines()
                  .map(line -> line.equals("...") ? "(?s:.*\\n)?" : Pattern.quote(line + "\n"))
                  .collect(Collectors.joining()));
    }
  }

  private Path compile(String code) throws IOException {
    String source =
        "import dev.surety.*; import java.nio.file.*; import java.sql.*; import java.util.*;\n"
            + IMPORT.matcher(code).results().map(MatchResult::group).collect(Collectors.joining())
            + "public class Page { public static void run(java.io.PrintStream out) throws Exception {\n"
            + IMPORT
                .matcher(TEST_CLASS.matcher(code).replaceAll(""))
                .replaceAll("")
                .replace("System.out", "out")
                .replace("\"examples/", "\"../examples/")
            + "}}\n"
            + TEST_CLASS
                .matcher(code)
                .results()
                .map(MatchResult::group)
                .collect(Collectors.joining());
    Path file = Files.writeString(folder.resolve("Page.java"), source);
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                null,
                errors,
                "-proc:none",
                "-encoding",
                "UTF-8",
                "-cp",
                System.getProperty("java.class.path"),
                file.toString());
    assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();
    return folder;
  }

  private String run(Path classes, String code) throws Exception {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {classes.toUri().toURL()}, getClass().getClassLoader())) {
      loader
          .loadClass("Page")
          .getMethod("run", PrintStream.class)
          .invoke(null, new PrintStream(printed, true, StandardCharsets.UTF_8));
      for (Matcher test = TEST_CLASS.matcher(code); test.find(); ) {
        assertPasses(loader.loadClass(test.group(1)));
      }
    }
    return printed.toString(StandardCharsets.UTF_8);
  }

  private static void assertPasses(Class<?> test) {
    SummaryGeneratingListener listener = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectClass(test))
                .build(),
            listener);

    assertThat(listener.getSummary().getFailures())
        .extracting(TestExecutionSummary.Failure::getException)
        .isEmpty();
    assertThat(listener.getSummary().getTestsSucceededCount()).isPositive();
  }
}
