package dev.surety.duckdb.write;

import dev.surety.core.plan.Lists;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Reads files of cases: each is a line of comment, then statements that end in a semicolon. */
final class Cases {
  private Cases() {}

  /** The cases of a resource. The text before its first blank line describes the file. */
  static Stream<Case> read(String resource) {
    try (InputStream in = Objects.requireNonNull(Cases.class.getResourceAsStream(resource))) {
      String text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
      return Stream.of(text.split("\n\n")).skip(1).map(Case::new);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A title and its statements. */
  static final class Case {
    private final String title;
    private final List<String> statements;

    private Case(String text) {
      String[] parts = text.split("\n", 2);
      this.title = parts[0].substring("-- ".length());
      this.statements = Lists.map(List.of(parts[1].split(";(\n|$)")), String::strip);
    }

    List<String> statements() {
      return statements;
    }

    @Override
    public String toString() {
      return title;
    }
  }
}
