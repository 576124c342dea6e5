package dev.surety;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Projects that are large enough to be proved in several batches. */
class LargeProjectTest {
  private static final int BETWEEN = 150;

  @TempDir Path folder = Path.of("");

  /** The model {@code first}, many that read neither, and the model {@code last}. */
  private Project project(String requires, String last) throws IOException {
    StringBuilder yaml = new StringBuilder();
    yaml.append("sources:\n  t: {columns: {a: INTEGER NOT NULL}}\n")
        .append("  u: {columns: {b: INTEGER NOT NULL}, requires: [" + requires + "]}\n")
        .append("models:\n  first: {sql: SELECT a FROM t WHERE a > 5}\n");
    for (int i = 0; i < BETWEEN; i++) {
      yaml.append(
          String.format(
              "  m%s: {sql: SELECT a FROM t WHERE a > %s, ensures: [a > %s]}%n",
              i, i, i % 25 == 0 ? i + 1 : i));
    }
    Files.writeString(folder.resolve("surety.yml"), yaml + "  last: " + last + "\n");
    return Project.at(folder);
  }

  private static void assertOnlyTheFalseClausesFail(Report report) {
    assertThat(report.errors()).isEmpty();
    assertThat(report.models()).hasSize(BETWEEN + 2);
    assertThat(report.models())
        .filteredOn(model -> model.status() != ModelReport.Status.PROVED)
        .extracting(ModelReport::name)
        .containsExactly("m0", "m25", "m50", "m75", "m100", "m125");
  }

  @Test
  void aModelIsProvedFromOneFarBeforeItAndEveryCheckSaysTheSame() throws IOException {
    Project project = project("", "{sql: SELECT a FROM first, ensures: [a > 5]}");
    Report report = project.check();

    assertOnlyTheFalseClausesFail(report);
    assertThat(project.check().toJson()).isEqualTo(report.toJson());
  }

  @Test
  void aModelMayRestOnOneThatItsSourceNames() throws IOException {
    assertOnlyTheFalseClausesFail(
        project("b references first(a)", "{sql: SELECT b FROM u, ensures: [b > 5]}").check());
  }
}
