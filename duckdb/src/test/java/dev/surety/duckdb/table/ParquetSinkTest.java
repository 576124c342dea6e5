package dev.surety.duckdb.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.contract.Source;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.core.store.Version;
import dev.surety.duckdb.source.CsvOptions;
import dev.surety.duckdb.source.FileSource;
import dev.surety.duckdb.source.TempDatabase;
import dev.surety.duckdb.version.Contents;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ParquetSinkTest extends InDatabase {
  private final Table model = new Table("t", List.of(new Column("id", Type.INTEGER)));

  private Path file() {
    return folder.resolve("new [1]/t*.parquet");
  }

  private Contents open() {
    return new ParquetSink(file()).open(model, database);
  }

  @Test
  void aSnapshotOutlivesItsFileButCannotBeWrittenTo() {
    Contents none = open();
    assertThat(none.properties()).isEmpty();
    none.replace(view("SELECT 1"), Map.of());
    Contents first = open();
    open().replace(view("SELECT 2"), Map.of());

    assertThat(rows(first, model)).containsExactly("1");
    for (Contents stale : List.of(none, first)) {
      assertRefused(
          () -> stale.replace(view("SELECT 3"), Map.of()), RunException.Kind.CONFLICT, "another");
    }
    assertThat(rows(open(), model)).containsExactly("2");
    assertThat(open().foreignWrite()).isEmpty();
  }

  @Test
  void aChangeOfPropertiesAloneKeepsTheVersion() {
    Contents first = open().replace(view("SELECT 1"), Map.of("a", "\\x00 é 'q'"));
    first.change(null, null, List.of(), Map.of("b", "")).orElseThrow();
    assertThat(open().properties()).contains(Map.of("a", "\\x00 é 'q'", "b", ""));
    assertThat(open().snapshot().version()).isEqualTo(first.snapshot().version());
  }

  @Test
  void aFileThatIsNotOursHasNoProperties() throws IOException {
    database.execute("BEGIN");
    Files.createDirectories(file().getParent());
    Files.writeString(file(), "id\n1\n");
    assertThat(open().properties()).contains(Map.of());
    database.execute("COPY (SELECT 1 AS id) TO " + Sql.path(file()));
    assertThat(open().properties()).contains(Map.of());
    assertThat(open().fits()).isFalse();
  }

  @Test
  void clearsWhatAKilledWriterLeft() throws IOException {
    Files.createDirectories(file().getParent());
    Files.writeString(file().resolveSibling(".t*.parquet.draft"), "half");
    open().replace(view("SELECT 1"), Map.of());
    try (Stream<Path> left = Files.list(file().getParent())) {
      assertThat(left.map(path -> path.getFileName().toString()))
          .containsExactlyInAnyOrder("t*.parquet", ".t*.parquet.lock");
    }
  }

  @Test
  void racingThreadsLoseNoRow() throws InterruptedException {
    open().replace(view("SELECT 0 WHERE false"), Map.of());
    List<Thread> threads = Lists.map(List.of(0, 1, 2), i -> new Thread(() -> append(i * 5, 5)));
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
    assertThat(rows(open(), model)).isEqualTo(rows("range(15)"));
  }

  private void append(int first, int count) {
    try (TempDatabase own = TempDatabase.open("UTC")) {
      int next = first;
      while (next < first + count) {
        try {
          new ParquetSink(file())
              .open(model, own)
              .change("(SELECT " + next + ")", null, List.of(), Map.of());
          next++;
        } catch (RunException e) {
          assertThat(e.kind()).isEqualTo(RunException.Kind.CONFLICT);
        }
      }
    }
  }

  @Test
  void toOpenItIsNoChangeForThoseWhoReadItAsASource() {
    open().replace(view("SELECT 1"), Map.of());
    FileSource reader = new FileSource(folder, file().toString(), CsvOptions.DEFAULTS);
    Source source = new Source(model, List.of());
    Version before = reader.pin(source, database).version();

    assertThat(rows(open(), model)).containsExactly("1");

    assertThat(reader.pin(source, database).version()).isEqualTo(before);
  }
}
