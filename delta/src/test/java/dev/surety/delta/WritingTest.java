package dev.surety.delta;

import static dev.surety.delta.ForeignLog.file;
import static dev.surety.delta.ForeignLog.metadata;
import static dev.surety.delta.ForeignLog.remove;
import static dev.surety.delta.Tables.append;
import static dev.surety.delta.Tables.assertFails;
import static dev.surety.delta.Tables.commit;
import static dev.surety.delta.Tables.field;
import static dev.surety.delta.Tables.locations;
import static dev.surety.delta.Tables.overwrite;
import static dev.surety.delta.Tables.put;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.engine.RunException.Kind;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.store.Commit;
import dev.surety.core.store.Field;
import dev.surety.core.store.StoredFile;
import dev.surety.core.store.TableState;
import dev.surety.core.store.TableStore;
import dev.surety.duckdb.source.TempDatabase;
import io.delta.standalone.actions.AddFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import javax.annotation.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WritingTest {
  @Test
  void deltaStandaloneReadsWhatIsWritten(@TempDir Path parent) {
    Path table = parent.resolve("it's [a] 100% table*");
    TableStore store = Tables.at(table);
    Tables.create(store, Map.of("delta.checkpointInterval", "2", "surety.contract", "a\n\"b\""));
    overwrite(store);
    append(store);
    append(store);
    TableState last = append(store);
    store.tidy(Duration.ZERO);

    assertThat(table.resolve(LogListing.commit(3))).doesNotExist();
    io.delta.standalone.Snapshot theirs = Standalone.open(table).snapshot();
    assertThat(theirs.getAllFiles())
        .map(AddFile::getPath)
        .containsExactlyInAnyOrderElementsOf(locations(last.files()));
    assertThat(theirs.getMetadata().getConfiguration()).isEqualTo(last.properties());
    TableState cold = Tables.at(table).latest().orElseThrow();
    assertThat(cold.version()).isEqualTo(last.version());
    assertThat(cold.properties()).containsEntry("surety.contract", "a\n\"b\"");
    assertThat(locations(cold.files())).hasSameElementsAs(locations(last.files()));
    assertThat(cold.files()).map(StoredFile::rows).containsOnly(OptionalLong.of(1));
  }

  @Test
  void partitionsComeBackFromACheckpoint(@TempDir Path table) {
    TableStore store = Tables.at(table);
    List<Literal> texts =
        List.of(
            Literal.of("../a b/%2F+é*"),
            Literal.of("é".repeat(300)),
            Literal.of("__HIVE_DEFAULT_PARTITION__"),
            Literal.nullOf(Type.VARCHAR));
    Literal time = Literal.of(Type.TIMESTAMPTZ, -1);
    List<Field> fields =
        List.of(field("k", Type.VARCHAR), field("t", time.type()), field("v", Type.BIGINT));
    List<StoredFile> files =
        Lists.map(texts, text -> put(store, Map.of("k", text, "t", time), Map.of()));
    Map<String, String> often = Map.of("delta.checkpointInterval", "1");
    List<String> by = List.of("t", "k");
    TableState first = store.commit(new Commit(null, fields, by, files, List.of(), often, true));
    store.commit(new Commit(first, fields, by, List.of(), List.of(), Map.of(), true));
    store.tidy(Duration.ZERO);

    TableState cold = Tables.at(table).latest().orElseThrow();
    assertThat(table.resolve(LogListing.commit(0))).doesNotExist();
    assertThat(cold.partitionedBy()).isEqualTo(by);
    assertThat(cold.files())
        .map(StoredFile::partition)
        .containsExactlyInAnyOrderElementsOf(Lists.map(files, StoredFile::partition));
    cold.files().forEach(file -> assertThat(store.fetch(file.location(), table)).startsWith(table));
  }

  @Test
  void refusesAPartitionThatWouldComeBackChanged(@TempDir Path table) {
    for (Literal value : List.of(Literal.of(""), Literal.of(Type.DATE, Type.DATE.max()))) {
      assertFails(
          () -> put(Tables.at(table), Map.of("k", value), Map.of()),
          Kind.DATA_REFUSED,
          "partitioned by k");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "UBIGINT|DECIMAL(20,0)",
        "UTINYINT[3]|SMALLINT[]",
        "MAP(VARCHAR, DECIMAL(4,1)[])|MAP(VARCHAR, DECIMAL(4,1)[])",
        "STRUCT(\"order\" BLOB, \"a\"\"b\" STRUCT(c DATE))[]"
            + "|STRUCT(\"order\" BLOB, \"a\"\"b\" STRUCT(c DATE))[]",
        "HUGEINT|",
        "TIMESTAMP|TIMESTAMP WITH TIME ZONE",
        "TIMESTAMP_NS|",
        "INTERVAL[]|",
        "STRUCT(INTEGER, INTEGER)|",
        "STRUCT(\"a b\" INTEGER)|"
      })
  void storesATypeExactlyOrNotAtAll(String type, @Nullable String stored) {
    assertThat(new DeltaFormat().storedAs(Type.named(type)).map(Type::sql))
        .isEqualTo(Optional.ofNullable(stored));
  }

  @Test
  void refusesColumnsThatTheProtocolCannotHold(@TempDir Path table) {
    List<Field> fields = List.of(field("count(x)", Type.BIGINT));
    Commit commit = new Commit(null, fields, List.of(), List.of(), List.of(), Map.of(), true);
    assertFails(() -> Tables.at(table).commit(commit), Kind.UNSUPPORTED, "\"count(x)\"");
    assertThat(table).isEmptyDirectory();

    Field real = field("É", Type.DOUBLE);
    assertThat(DeltaFormat.refusal(List.of(real, field("é", Type.DATE)), List.of())).isPresent();
    assertThat(DeltaFormat.refusal(List.of(real, field("d", Type.DATE)), List.of("É"))).isPresent();
    assertThat(DeltaFormat.refusal(List.of(real, field("d", Type.DATE)), List.of("d"))).isEmpty();
    assertThat(DeltaFormat.refusal(Tables.ID, List.of("id"))).isPresent();
  }

  @Test
  void refusesAFolderOfOtherData(@TempDir Path table) throws IOException {
    put(Tables.at(table));
    Path other = Files.createFile(Files.createDirectory(table.resolve("k=1")).resolve("x.csv"));
    TableStore store = Tables.at(table);

    assertFails(() -> put(store), Kind.WRITE_FAILED, "k=1/x.csv");
    assertFails(
        () -> store.commit(commit(null, List.of(), List.of())), Kind.WRITE_FAILED, "k=1/x.csv");
    assertFails(() -> put(Tables.at(other)), Kind.WRITE_FAILED, "x.csv");
    Files.delete(other);
    assertThat(append(store).files()).hasSize(1);
  }

  @Test
  void neverCommitsOnAStaleBase(@TempDir Path table) {
    TableStore store = Tables.at(table);
    TableState first = Tables.create(store, Map.of("delta.checkpointInterval", "2"));
    append(Tables.at(table));
    Commit stale = commit(first, List.of(), List.of());
    Commit anew = commit(null, List.of(), List.of());
    assertFails(() -> store.commit(stale), Kind.CONFLICT, "came first");
    assertFails(() -> store.commit(anew), Kind.CONFLICT, "came first");

    // Now the names of versions 0 and 1 are free again.
    append(store);
    store.tidy(Duration.ZERO);
    assertFails(() -> store.commit(stale), Kind.CONFLICT, "came first");
    assertFails(() -> store.commit(anew), Kind.CONFLICT, "came first");

    TempDatabase.remove(table.toFile());
    append(Tables.at(table));
    assertFails(() -> store.commit(stale), Kind.CONFLICT, "came first");
    assertThat(store.latest().orElseThrow().version().table())
        .isNotEqualTo(first.version().table());
  }

  @Test
  void noticesAForeignWriteButNotACompaction(@TempDir Path table) throws IOException {
    TableStore store = Tables.at(table);
    ForeignLog log = new ForeignLog(table);
    String own = append(store).files().get(0).location();
    log.write(file("remove", own, "'dataChange':false"), file("add", "a", "'dataChange':false"));
    assertThat(store.foreignWrite(store.latest().orElseThrow())).isEmpty();

    log.write("{'commitInfo':{'operation':'DELETE'}}", remove("a"));
    assertThat(store.foreignWrite(store.latest().orElseThrow()))
        .contains("another writer changed its rows in version 2 (DELETE)");

    assertThat(store.foreignWrite(overwrite(store))).isEmpty();
    log.write(metadata("", "'surety.delta.lastCommit':'3'", "id:long", "more:long"));
    assertThat(store.foreignWrite(store.latest().orElseThrow()))
        .contains("another writer changed its columns in version 4");

    log.write(metadata("", "", "id:long"));
    assertThat(store.foreignWrite(store.latest().orElseThrow()))
        .contains("its version 5 was not written by Surety");
  }

  @Test
  void honoursWhatOthersHaveAskedOfWriters(@TempDir Path table) throws IOException {
    TableStore store = Tables.at(table);
    Tables.create(store, Map.of("delta.appendOnly", "true"));
    assertFails(() -> overwrite(store), Kind.UNSUPPORTED, "delta.appendOnly");

    new ForeignLog(table).write("{'protocol':{'minReaderVersion':1,'minWriterVersion':3}}");
    assertFails(() -> append(store), Kind.UNSUPPORTED, "writer version 3");
  }
}
