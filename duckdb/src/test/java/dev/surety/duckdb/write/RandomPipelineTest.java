package dev.surety.duckdb.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.sql.write.WrittenSql;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds written SQL against the same steps computed one by one, with the optimizer off. */
class RandomPipelineTest {
  private static final int PIPELINES = Integer.getInteger("surety.pipelines", 200);

  /** The rows of t that have b = 0 make every risky expression raise. */
  private static final String TABLES =
      "CREATE TABLE t AS SELECT a, b, s FROM (VALUES (1, 1, '7'), (-2, 0, 'bad'), (3, 2, '8'),"
          + " (7, 3, '1'), (NULL, 1, '2'), (2, NULL, NULL), (3, 3, '3')) v(a, b, s), range(3);"
          + "CREATE TABLE u AS SELECT DISTINCT * FROM t WHERE b > 0 ORDER BY ALL";

  @Test
  void guardsHoldAndRowsAgree(@TempDir Path folder) throws SQLException {
    int withRows = 0;
    try (Database stepwise = new Database(TABLES + "; PRAGMA disable_optimizer");
        Database memory = new Database(TABLES);
        Database parquet =
            new Database(TABLES + "; SET threads = 2").movedToParquet(folder.resolve("x"))) {
      for (int seed = 0; seed < PIPELINES; seed++) {
        RandomPipeline pipeline = new RandomPipeline(seed);
        Optional<List<String>> expected = rowsUnlessRaised(stepwise, pipeline.steps());
        if (expected.isPresent()) {
          check(memory, pipeline, expected.get());
          check(parquet, pipeline, expected.get());
          withRows += expected.get().isEmpty() ? 0 : 1;
        }
      }
    }
    assertThat(withRows).isGreaterThan(PIPELINES / 5);
  }

  private static void check(Database database, RandomPipeline pipeline, List<String> expected) {
    WrittenSql written = database.write(pipeline.models());
    List<String> actual;
    try {
      actual = database.run(written).sortedRows();
    } catch (SQLException raised) {
      actual = List.of(String.valueOf(raised.getMessage()));
    }
    assertThat(actual)
        .as("%s%n%s", String.join(";\n", pipeline.models()), written)
        .isEqualTo(expected);
  }

  /** Empty too if a step is so large that a join of it would be slow. */
  private static Optional<List<String>> rowsUnlessRaised(Database database, List<String> steps)
      throws SQLException {
    List<String> rows = List.of();
    for (int i = 0; i < steps.size(); i++) {
      try {
        database.execute("CREATE OR REPLACE TABLE step" + i + " AS " + steps.get(i));
      } catch (SQLException raised) {
        assertThat(raised.getMessage()).containsAnyOf("Conversion Error", "Invalid UTF8");
        return Optional.empty();
      }
      rows = database.run("FROM step" + i).sortedRows();
      if (rows.size() > 1000) {
        return Optional.empty();
      }
    }
    return Optional.of(rows);
  }
}
