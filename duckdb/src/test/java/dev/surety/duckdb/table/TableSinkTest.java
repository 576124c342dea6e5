package dev.surety.duckdb.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.core.store.Bounds;
import dev.surety.core.store.Commit;
import dev.surety.core.store.StoredFile;
import dev.surety.core.store.TableState;
import dev.surety.core.store.Version;
import dev.surety.duckdb.version.Contents;
import dev.surety.duckdb.version.Snapshot;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TableSinkTest extends InDatabase {
  private final MemoryStore store = new MemoryStore();

  private Contents filled(String query, String... partitionBy) {
    String rows = view(query);
    return sink(store, partitionBy).open(model(rows), database).replace(rows, Map.of("a", "1"));
  }

  private TableState state() {
    return store.latest().orElseThrow();
  }

  @Test
  void writesAgainOnlyTheFilesThatLoseARowAndKeepsThemApart() {
    // Several threads cut the files at places that differ from run to run.
    database.execute("SET threads = 1");
    Contents contents = filled("SELECT i FROM range(1000000) r(i)");
    List<StoredFile> before = state().files();
    Table model = model(view("SELECT 1::BIGINT AS i"));
    String deleted = view("SELECT unnest([3, 900000]::BIGINT[]) AS i");

    contents = contents.change(null, deleted, model.columns(), Map.of()).orElseThrow();

    assertThat(Lists.filter(state().files(), file -> !before.contains(file))).hasSize(2);
    assertThat(
            rows("(SELECT count(*), sum(i) FROM " + load(contents.snapshot().rows(), model) + ")"))
        .containsExactly("999998|" + (499_999_500_000L - 900_003));
    Literal one = Literal.of(Type.BIGINT, 500_000);
    assertThat(
            FileBounds.within(
                state().files(), state().fields().get(0), new Bounds(one, one, false)))
        .hasSize(1);
  }

  @Test
  void writesNothingIfADeletedRowIsNotThere() {
    Contents contents = filled("SELECT 1 AS id, 0.0::DOUBLE AS x");
    Version version = state().version();
    List<Column> key = List.of(new Column("id", Type.INTEGER));
    String twice = view("SELECT 1, 0.0::DOUBLE FROM range(2)");

    assertThat(contents.change(null, view("SELECT 1, '-0.0'::DOUBLE"), List.of(), Map.of()))
        .isEmpty();
    assertThat(contents.change(null, twice, List.of(), Map.of())).isEmpty();
    assertThat(contents.change(null, twice, key, Map.of())).isEmpty();
    assertThat(contents.change(twice, view("SELECT 2, 0.0::DOUBLE"), key, Map.of())).isEmpty();
    assertThat(state().version()).isEqualTo(version);
  }

  @Test
  void anEmptyChangeCommitsItsProperties() {
    Contents empty = filled("SELECT 1 AS id WHERE false");
    assertThat(empty.change(null, null, List.of(), Map.of("b", "2")).orElseThrow().properties())
        .contains(Map.of("a", "1", "b", "2"));
    assertThat(state().files()).isEmpty();
  }

  @Test
  void theSecondOfTwoWritersConflicts() {
    Contents contents = filled("SELECT 1 AS id");
    contents.replace(view("SELECT 2"), Map.of());
    assertRefused(
        () -> contents.change(view("SELECT 3"), null, List.of(), Map.of()),
        RunException.Kind.CONFLICT,
        "another writer");
  }

  @Test
  void compactionBoundsTheFilesAndChangesNoRow() {
    Table model = model(view("SELECT 0 AS id"));
    Contents contents = filled("SELECT 0 AS id");
    for (int i = 1; i <= 7; i++) {
      contents = contents.change(view("SELECT " + i), null, List.of(), Map.of()).orElseThrow();
    }
    Version before = state().version();

    Contents tidied = contents.tidy();

    assertThat(state().files()).hasSize(1);
    assertThat(rows(tidied, model)).hasSize(8).isEqualTo(rows(contents, model));
    assertThat(tidied.properties()).contains(Map.of("a", "1"));
    assertThat(tidied.snapshot().since(before).inserted()).isEmpty();
    assertThat(contents.tidy()).as("having lost the race").isSameAs(contents);
  }

  @Test
  void writesOneFileForEachOfThousandsOfPartitions() {
    String query = "SELECT i % 1500 AS p, i FROM range(6000) r(i)";
    Contents contents = filled(query, "p");
    assertThat(state().files()).hasSize(1500);
    assertThat(rows(contents, model(view(query)))).isEqualTo(rows(view(query)));
  }

  @Test
  void cutsALargePartitionIntoFiles() {
    filled("SELECT i < 10 AS p, i FROM range(600000) r(i)", "p");
    assertThat(Lists.map(state().files(), file -> file.rows().orElseThrow()))
        .hasSize(4)
        .allMatch(rows -> rows <= FileWriter.FULL);
  }

  @Test
  void otherColumnsDoNotFitAndGetNewIds() {
    filled("SELECT 1 AS id, 2 AS p");
    Version before = state().version();
    assertThat(sink(store, "p").open(model(view("SELECT 1 AS id, 2 AS p")), database).fits())
        .isFalse();
    assertThat(sink(store).open(model(view("SELECT 'a' AS id")), database).fits()).isFalse();

    Contents contents = filled("SELECT 'a' AS id");

    assertThat(state().fields().get(0).id()).hasValue(3);
    assertThat(contents.snapshot().since(before).unknown()).isPresent();
  }

  @Test
  void refusesPartitionsThatCannotBe() {
    assertRefused(
        () -> filled("SELECT 1 AS id, DATE 'infinity' AS d", "d"),
        RunException.Kind.DATA_REFUSED,
        "infinity");
    assertThat(store.latest()).isEmpty();
  }

  @Test
  void keepsZerosAndInfinitiesAmongManyRepeatedValues() {
    String query =
        "SELECT i % 70 AS p, (['-0.0', '0.0', 'nan']::DOUBLE[])[i % 3 + 1] AS x, [x] AS l,"
            + " (['infinity', '2021-03-14 02:30:00']::TIMESTAMP[])[i % 2 + 1] AS t"
            + " FROM range(21000) r(i)";
    for (String[] partitionBy : List.of(new String[0], new String[] {"p"})) {
      assertThat(rows(filled(query, partitionBy), model(view(query)))).isEqualTo(rows(view(query)));
    }
  }

  @Test
  void worksInAnOpenTransaction() {
    database.execute("BEGIN");
    String query = "SELECT i % 2 AS p, i FROM range(4) r(i)";
    Contents contents =
        filled(query, "p")
            .change(view("SELECT 5, 5"), view("SELECT 0, 2"), List.of(), Map.of())
            .orElseThrow();
    assertThat(rows(contents, model(view(query)))).containsExactly("0|0", "1|1", "1|3", "5|5");
  }

  @Test
  void memoryForgetsOldVersionsButNotOneThatIsBeingRead() {
    Table model = model(view("SELECT 0 AS id"));
    Snapshot first = filled("SELECT 0 AS id").snapshot();
    filled("SELECT 1 AS id");
    filled("SELECT 2 AS id");
    for (int i = 0; i < 300; i++) {
      store.commit(
          new Commit(state(), state().fields(), List.of(), List.of(), List.of(), Map.of(), true));
    }
    for (int tries = 0; tries < 100 && store.fileCount() > 2; tries++) {
      System.gc();
    }

    assertThat(store.fileCount()).isEqualTo(2);

    assertThat(store.changes(first.version().number(), state()).lost()).isPresent();
    assertThat(rows(first.rows(), model)).containsExactly("0");
  }
}
