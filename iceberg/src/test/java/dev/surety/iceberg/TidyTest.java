package dev.surety.iceberg;

import static dev.surety.iceberg.Writing.locations;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.plan.Lists;
import dev.surety.core.store.StoredFile;
import dev.surety.core.store.TableState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.iceberg.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TidyTest {
  private static final Duration WEEK = Duration.ofDays(7);

  private static void tidyAfter(int days, Writing writing) {
    ((IcebergStore) writing.store)
        .tidy(WEEK, System.currentTimeMillis() + Duration.ofDays(days).toMillis());
  }

  private static List<String> files(Path folder, String subfolder) {
    return Storage.list(new Storage(), Writing.tableIn(folder).resolve(subfolder).toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"path", "jdbc"})
  void deletesOnlyItsOwnUnusedFilesAfterTheRetention(String type, @TempDir Path folder)
      throws IOException {
    Writing writing = Writing.in(folder, type);
    TableState first = writing.append(1);
    writing.put(2);
    Path foreign = Files.writeString(Writing.tableIn(folder).resolve("data/theirs.parquet"), "");
    TableState second = writing.replace(3);
    StoredFile inFlight = Writing.in(folder, type).put(4);

    tidyAfter(6, writing);
    assertThat(files(folder, "data")).hasSize(5);
    assertThat(writing.store.changes(first.version().number(), writing.latest()).lost()).isEmpty();
    tidyAfter(8, writing);
    assertThat(files(folder, "data"))
        .containsExactlyInAnyOrder(
            foreign.toString(), second.files().get(0).location(), inFlight.location());
    assertThat(Writing.opened(folder, type).snapshots()).hasSize(1);
    assertThat(writing.store.foreignWrite(writing.latest())).isEmpty();
    assertThat(writing.commit(second, List.of(inFlight), List.of()).files()).hasSize(2);
  }

  @Test
  void keepsWhatTagsHold(@TempDir Path folder) {
    Writing writing = Writing.in(folder, "path");
    TableState first = writing.append(1);
    Table table = Writing.opened(folder, "path");
    table.manageSnapshots().createTag("audit", table.currentSnapshot().snapshotId()).commit();
    writing.replace(2);
    TableState third = writing.replace(3);
    tidyAfter(8, writing);
    assertThat(files(folder, "data"))
        .containsExactlyInAnyOrderElementsOf(locations(Lists.concat(first.files(), third.files())));
  }

  @Test
  void busyTableKeepsFewSnapshotsButTheirFilesForTheRetention(@TempDir Path folder) {
    Writing writing = Writing.in(folder, "path");
    writing.append(0);
    int commits = Tidier.MOST_SNAPSHOTS + 10;
    for (int i = 1; i < commits; i++) {
      writing.replace(i);
      writing.store.tidy(WEEK);
    }
    assertThat(Writing.opened(folder, "path").snapshots()).hasSize(Tidier.MOST_SNAPSHOTS);
    assertThat(files(folder, "metadata")).filteredOn(name -> name.endsWith(".json")).hasSize(101);
    tidyAfter(1, writing);
    assertThat(files(folder, "data")).hasSize(commits);
    tidyAfter(8, Writing.in(folder, "path"));
    assertThat(files(folder, "data")).isEqualTo(locations(writing.latest().files()));
    assertThat(files(folder, "metadata"))
        .filteredOn(name -> name.endsWith(".avro"))
        .hasSizeLessThan(4);
  }

  @Test
  void leavesOthersTablesAlone(@TempDir Path folder) {
    Foreign foreign = new Foreign(folder, 2);
    foreign.table.newAppend().appendFile(foreign.data(0, List.of(1))).commit();
    foreign.table.newAppend().appendFile(foreign.data(0, List.of(2))).commit();
    List<String> before = Storage.list(new Storage(), folder.toString());
    foreign.store.tidy(Duration.ZERO);
    assertThat(Storage.list(new Storage(), folder.toString()))
        .containsExactlyInAnyOrderElementsOf(before);
  }
}
