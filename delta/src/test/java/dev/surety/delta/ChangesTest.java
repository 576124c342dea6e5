package dev.surety.delta;

import static dev.surety.delta.ForeignLog.PROTOCOL;
import static dev.surety.delta.ForeignLog.add;
import static dev.surety.delta.ForeignLog.file;
import static dev.surety.delta.ForeignLog.metadata;
import static dev.surety.delta.ForeignLog.remove;
import static dev.surety.delta.Tables.commit;
import static dev.surety.delta.Tables.locations;
import static dev.surety.delta.Tables.put;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.store.FileChanges;
import dev.surety.core.store.StoredFile;
import dev.surety.core.store.TableState;
import dev.surety.core.store.TableStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChangesTest {
  private static final String COLUMNS = metadata("", "", "id:long");

  private static FileChanges since(String version, Path table) {
    TableStore store = Tables.at(table);
    return store.changes(version, store.latest().orElseThrow());
  }

  @Test
  void takesTheFeedWhereACommitHasOneAndItsFilesWhereNot(@TempDir Path table) throws IOException {
    ForeignLog log = new ForeignLog(table);
    String first = log.commit(PROTOCOL, COLUMNS, add("a"), add("b"), add("c"));
    log.write(remove("a"), add("a2"), file("cdc", "_change_data/f", "'dataChange':false"));
    log.write(remove("b"), add("d"));
    log.write(file("remove", "c", "'dataChange':false"), file("add", "c2", "'dataChange':false"));

    FileChanges changes = since(first, table);
    assertThat(locations(changes.feed())).containsExactly("_change_data/f");
    assertThat(locations(changes.added())).containsExactly("d");
    assertThat(locations(changes.removed())).containsExactly("b");
    assertThat(changes.versions()).isEqualTo(3);
  }

  @Test
  void countsNoFileTwice(@TempDir Path table) throws IOException {
    ForeignLog log = new ForeignLog(table);
    String first = log.commit(PROTOCOL, COLUMNS, add("a"), add("b"), add("c"));
    log.write(add("a"), remove("b"), remove("c"), add("brief"));
    log.write(remove("b"), add("c"), remove("brief"));
    Files.delete(table.resolve("brief"));

    assertThat(since(first, table).added()).isEmpty();
    assertThat(locations(since(first, table).removed())).containsExactly("b");
  }

  @Test
  void aRemovedFileKeepsItsPartition(@TempDir Path table) throws IOException {
    ForeignLog log = new ForeignLog(table);
    String first =
        log.commit(
            PROTOCOL,
            metadata("'k'", "", "k:string", "v:long"),
            file("add", "a", "'partitionValues':{'k':'x'}"));
    log.write(remove("a"));

    assertThat(since(first, table).removed().get(0).partition())
        .isEqualTo(Map.of("k", Literal.of("x")));
  }

  @Test
  void survivesAnAddedColumnButNoOtherChangeOfSchema(@TempDir Path table) throws IOException {
    ForeignLog log = new ForeignLog(table);
    String first = log.commit(PROTOCOL, COLUMNS);
    String second = log.commit(metadata("", "", "id:long", "x:byte"), add("a"));
    assertThat(locations(since(first, table).added())).containsExactly("a");

    String third = log.commit(metadata("", "", "id:long", "x:long"));
    assertThat(since(second, table).lost()).contains("its column x changed its type in version 2");

    log.write(COLUMNS);
    String fifth = log.commit(metadata("", "", "id:long", "x:long"));
    assertThat(since(third, table).lost()).contains("its column x was dropped in version 3");

    log.write(metadata("'x'", "", "id:long", "x:long"));
    assertThat(since(fifth, table).lost()).contains("its partitioning changed in version 5");
  }

  @Test
  void aFeatureThatCameAndWentLosesTheHistory(@TempDir Path table) throws IOException {
    ForeignLog log = new ForeignLog(table);
    String first = log.commit(PROTOCOL, COLUMNS, add("a"));
    log.write("{'protocol':{'minReaderVersion':3,'readerFeatures':['deletionVectors']}}");
    log.write(PROTOCOL);

    assertThat(since(first, table).lost().orElseThrow()).contains("deletion vectors");
  }

  @Test
  void aVacuumedFileLosesTheHistory(@TempDir Path table) throws IOException {
    ForeignLog log = new ForeignLog(table);
    String first = log.commit(PROTOCOL, COLUMNS, add("a"));
    log.write(remove("a"));
    Files.delete(table.resolve("a"));

    assertThat(since(first, table).lost()).contains("its file a was vacuumed");
  }

  @Test
  void noticesATableThatWasPutBackInTime(@TempDir Path table) throws IOException {
    ForeignLog log = new ForeignLog(table);
    log.write(PROTOCOL, COLUMNS);
    log.write(add("a"));
    TableStore warm = Tables.at(table);
    String seen = warm.latest().orElseThrow().version().number();

    Files.delete(table.resolve(LogListing.commit(1)));
    assertThat(since(seen, table).lost()).contains("it went back from version 1 to 0");

    assertThat(log.commit(add("b"))).isNotEqualTo(seen);
    log.write(add("c"));
    TableState now = warm.latest().orElseThrow();
    assertThat(locations(now.files())).containsExactly("b", "c");
    assertThat(warm.changes(seen, now).lost().orElseThrow()).contains("replaced or restored");
    assertThat(warm.changes("an Iceberg snapshot", now).lost()).isPresent();
  }

  @Test
  void theChangesBetweenAnyTwoVersionsAddUp(@TempDir Path table) {
    Random random = new Random(1);
    TableStore writer = Tables.at(table);
    List<TableState> states = new ArrayList<>();
    states.add(Tables.create(writer, Map.of("delta.checkpointInterval", "7")));
    for (int i = 0; i < 16; i++) {
      TableState base = states.get(i);
      List<StoredFile> removed = Lists.filter(base.files(), any -> random.nextInt(4) == 0);
      states.add(writer.commit(commit(base, List.of(put(writer), put(writer)), removed)));
    }

    TableStore reader = Tables.at(table);
    for (int to = 0; to < states.size(); to++) {
      for (TableState from : states.subList(0, to + 1)) {
        FileChanges changes = reader.changes(from.version().number(), states.get(to));
        assertThat(locations(Lists.concat(from.files(), changes.added())))
            .containsExactlyInAnyOrderElementsOf(
                locations(Lists.concat(states.get(to).files(), changes.removed())));
      }
    }
  }
}
