package dev.surety.delta;

import static dev.surety.delta.ForeignLog.add;
import static dev.surety.delta.ForeignLog.file;
import static dev.surety.delta.ForeignLog.remove;
import static dev.surety.delta.Tables.append;
import static dev.surety.delta.Tables.assertFails;
import static dev.surety.delta.Tables.commit;
import static dev.surety.delta.Tables.locations;
import static dev.surety.delta.Tables.overwrite;
import static dev.surety.delta.Tables.put;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.engine.RunException.Kind;
import dev.surety.core.store.Commit;
import dev.surety.core.store.Folder;
import dev.surety.core.store.LocalFolder;
import dev.surety.core.store.StoredFile;
import dev.surety.core.store.TableState;
import dev.surety.core.store.TableStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TidyTest {
  private static final Duration WEEK = Duration.ofDays(7);

  /** Lets time pass. */
  private static void age(Path table, int days) throws IOException {
    try (Stream<Path> files = Files.walk(table)) {
      for (Path file : files.collect(Collectors.toList())) {
        Instant time = Files.getLastModifiedTime(file).toInstant();
        Files.setLastModifiedTime(file, FileTime.from(time.minus(Duration.ofDays(days))));
      }
    }
  }

  @Test
  void keepsEveryVersionOfTheRetentionAndLittleElse(@TempDir Path table) throws IOException {
    TableStore store = Tables.at(table);
    List<TableState> days = new ArrayList<>();
    days.add(Tables.create(store, Map.of("delta.checkpointInterval", "4")));
    for (int day = 1; day <= 30; day++) {
      age(table, 1);
      put(store);
      TableState today = overwrite(store);
      days.add(today);
      store.tidy(WEEK);
      for (TableState kept : days.subList(Math.max(0, day - 7), day)) {
        assertThat(store.changes(kept.version().number(), today).lost()).isEmpty();
      }
    }

    Folder folder = new LocalFolder(table);
    assertThat(new OwnFiles(folder).own()).as("8 versions, and litter of 8 days").hasSize(16);
    assertThat(new LogListing(folder).commits().first()).isEqualTo(20);
    assertThat(new LogListing(folder).checkpoints()).containsOnlyKeys(20L, 24L, 28L);
    assertThat(store.changes(days.get(19).version().number(), days.get(30)).lost())
        .contains("its log no longer reaches version 19");
  }

  @Test
  void sparesACommitInFlightAndWhatIsNotItsOwn(@TempDir Path table) throws IOException {
    TableStore store = Tables.at(table);
    String replaced = append(store).files().get(0).location();
    new ForeignLog(table).write(add("theirs.parquet"));
    Path inner = table.resolve("k=1");
    String nested = append(Tables.at(inner)).files().get(0).location();
    TableState base = overwrite(store);
    age(table, 30);
    StoredFile inFlight = put(store);

    store.tidy(Duration.ZERO);

    assertThat(table.resolve(replaced)).doesNotExist();
    assertThat(table.resolve("theirs.parquet")).exists();
    assertThat(inner.resolve(nested)).exists();
    assertThat(store.commit(commit(base, List.of(inFlight), List.of())).files())
        .allSatisfy(file -> assertThat(table.resolve(file.location())).exists());
  }

  @Test
  void sparesAFileThatTheLogKnowsByAnotherPath(@TempDir Path folder) throws IOException {
    Path table = folder.resolve("table");
    TableStore store = Tables.at(table);
    String own = append(store).files().get(0).location();
    Path alias = Files.createSymbolicLink(folder.resolve("alias"), table);
    new ForeignLog(table).write(remove(own), add(alias.resolve(own).toString()));
    age(table, 30);

    store.tidy(WEEK);

    assertThat(table.resolve(own)).exists();
  }

  @Test
  void refusesToCommitAFileThatMayBeTakenForLitter(@TempDir Path table) throws IOException {
    TableStore store = Tables.at(table);
    Commit late = commit(null, List.of(put(store)), List.of());
    age(table, 1);

    assertFails(() -> store.commit(late), Kind.WRITE_FAILED, "litter");
  }

  @Test
  void aDamagedCheckpointCostsNoHistory(@TempDir Path table) throws IOException {
    TableStore store = Tables.at(table);
    Tables.create(store, Map.of("delta.checkpointInterval", "1"));
    TableState last = append(store);
    Files.writeString(table.resolve(LogListing.checkpoint(1)), "PAR1");

    store.tidy(Duration.ZERO);
    assertThat(Tables.at(table).latest().orElseThrow().version()).isEqualTo(last.version());
    assertThat(locations(append(store).files())).hasSize(3);
    assertThat(table.resolve(LogListing.checkpoint(2))).exists();
  }
}
