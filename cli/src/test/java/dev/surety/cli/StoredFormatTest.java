package dev.surety.cli;

import static dev.surety.cli.Invocation.surety;
import static dev.surety.cli.Invocation.write;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sinks that a release wrote must open in every later one. */
class StoredFormatTest {
  private static final Path FORMAT_1 = Path.of("src/test/resources/format-1");

  @TempDir Path folder = Path.of("");

  @BeforeEach
  void copyTheSinks() throws IOException {
    try (Stream<Path> files = Files.walk(FORMAT_1)) {
      for (Path file : files.skip(1).collect(Collectors.toList())) {
        Files.copy(file, folder.resolve(FORMAT_1.relativize(file).toString()));
      }
    }
  }

  @Test
  void format1TellsItsVersionsAndKeepsItsRows() throws IOException {
    JsonNode sinks =
        surety("refresh", folder, "--format", "json").exits(0).json().get(0).get("sinks");

    assertThat(sinks.findValuesAsText("held"))
        .hasSize(2)
        .isEqualTo(sinks.findValuesAsText("newest"));
    Path reader =
        write(
            folder.resolve("reader"),
            "surety.yml",
            "sources: {totals: {delta: ../totals}, ids: {path: ../ids.parquet}}",
            "models: {m: {sql: 'SELECT *, (SELECT count(*) FROM ids) AS n FROM totals ORDER BY shop'}}");
    assertThat(surety("run", reader, "--format", "csv").exits(0).out)
        .isEqualTo("shop,total,n\nnorth,6,3\nsouth,7,3\n");
  }

  @Test
  void aLaterFormatIsRefusedEvenInAFullRefresh() throws IOException {
    Path commit = folder.resolve("totals/_delta_log/00000000000000000000.json");
    Files.writeString(
        commit,
        Files.readString(commit).replace("\"surety.format\":\"1\"", "\"surety.format\":\"2\""));

    assertThat(surety("refresh", folder, "--full").exits(1).err)
        .contains("a later release", "format 2");
  }
}
