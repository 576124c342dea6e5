package dev.surety.duckdb.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.core.result.Counterexample;
import dev.surety.core.result.Rows;
import dev.surety.duckdb.DuckDb;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Searches for a counterexample to each claim of {@code claims.txt}. */
class ClaimsTest {
  private static final DuckDbReplay REPLAY = new DuckDbReplay();

  @AfterAll
  static void close() {
    REPLAY.close();
  }

  static List<Arguments> claims() throws IOException {
    String text;
    try (InputStream file = ClaimsTest.class.getResourceAsStream("claims.txt")) {
      text = new String(Objects.requireNonNull(file).readAllBytes(), StandardCharsets.UTF_8);
    }
    List<Arguments> claims = new ArrayList<>();
    for (String block : Lists.filter(List.of(text.split("\n\n")), each -> !each.startsWith("#"))) {
      List<String[]> lines = Lists.map(List.of(block.split("\n")), line -> line.split(" ", 2));
      List<String[]> tables = Lists.filter(lines, line -> line[0].equals("table"));
      Pipeline pipeline =
          new Pipeline(REPLAY, Lists.map(tables, line -> line[1]).toArray(String[]::new));
      String query = "";
      for (String[] line : lines.subList(tables.size(), lines.size())) {
        if (line[0].endsWith(":")) {
          pipeline.require(line[0].replace(":", ""), line[1]);
        } else if (line[0].equals("query")) {
          query = line[1];
        } else {
          claims.add(Arguments.of(String.join(" ", line), query, pipeline));
        }
      }
    }
    return claims;
  }

  @ParameterizedTest(name = "{0}: {1}")
  @MethodSource("claims")
  void refutesJustTheFalseClaims(String claim, String query, Pipeline pipeline)
      throws SQLException {
    String[] words = claim.split(" ", 3);
    if (words[0].equals("safe")) {
      assertThat(pipeline.raising(query)).isEmpty();
    } else if (words[0].equals("true")) {
      assertThat(pipeline.breaking(query, claim.substring("true ".length()))).isEmpty();
    } else {
      Optional<Counterexample> found =
          words[0].equals("raises") ? pipeline.raising(query) : pipeline.breaking(query, words[2]);
      String shown = Pipeline.show(found);
      Map<Table, Rows> inputs = found.orElseThrow().inputs();
      assertThat(Lists.flatMap(inputs.values(), Rows::cells))
          .as(shown)
          .hasSize(Integer.parseInt(words[1]));
      if (words[0].equals("false")) {
        assertReplays(pipeline, query, found.orElseThrow());
      }
    }
  }

  private static void assertReplays(Pipeline pipeline, String query, Counterexample found)
      throws SQLException {
    List<String> output = Pipeline.show(found.output());
    if (found.otherOutput() != null) {
      assertThat(Set.copyOf(Pipeline.show(found.otherOutput()))).isNotEqualTo(Set.copyOf(output));
      return;
    }
    try (Connection database = DuckDb.openSandbox()) {
      assertThat(pipeline.run(database, found.inputs(), query))
          .containsExactlyInAnyOrderElementsOf(output);
    }
  }
}
