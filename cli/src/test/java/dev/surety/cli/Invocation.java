package dev.surety.cli;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** One run of the command inside this JVM, with what it printed. */
final class Invocation {
  final int exit;
  final String out;
  final String err;

  private Invocation(int exit, String out, String err) {
    this.exit = exit;
    this.out = out;
    this.err = err;
  }

  static Invocation surety(Object... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exit = Main.run(Arrays.stream(args).map(String::valueOf).toArray(String[]::new), out, err);
    return new Invocation(
        exit, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
  }

  /** Writes a file of some lines into a folder, and gives the folder. */
  static Path write(Path folder, String name, String... lines) {
    try {
      Files.createDirectories(requireNonNull(folder.resolve(name).getParent()));
      Files.writeString(folder.resolve(name), String.join("\n", lines) + "\n");
      return folder;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Each line of the results as JSON. */
  List<JsonNode> json() throws IOException {
    return new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(out).readAll();
  }

  Invocation exits(int expected) {
    assertThat(exit).as("the exit code, after%n%s%s", out, err).isEqualTo(expected);
    assertThat(out + err).doesNotContain("\tat ");
    return this;
  }
}
