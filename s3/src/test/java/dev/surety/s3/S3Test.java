package dev.surety.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.core.engine.RunException;
import dev.surety.core.engine.RunException.Kind;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Type;
import dev.surety.core.store.Commit;
import dev.surety.core.store.Field;
import dev.surety.core.store.FileChanges;
import dev.surety.core.store.StoredFile;
import dev.surety.core.store.TableState;
import dev.surety.core.store.TableStore;
import dev.surety.delta.DeltaFormat;
import dev.surety.duckdb.source.TempDatabase;
import dev.surety.iceberg.IcebergFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class S3Test {
  private static final LocalS3 SERVER = new LocalS3();
  private static final List<Field> FIELDS =
      List.of(
          new Field("k", Type.VARCHAR, false, OptionalInt.of(1)),
          new Field("v", Type.BIGINT, false, OptionalInt.of(2)));

  @AfterAll
  static void stop() throws Exception {
    SERVER.close();
  }

  private static TableStore delta(String location) {
    return new DeltaFormat().at(location, SERVER.options(LocalS3.SECRET));
  }

  /** A commit that puts one file, whose one row has {@code v}, in place of all others. */
  private static Commit overwrite(TableStore store, long v, Path scratch) {
    Path file = scratch.resolve(UUID.randomUUID() + ".parquet");
    long bytes;
    try (TempDatabase database = TempDatabase.open("UTC")) {
      database.execute(
          String.format(
              "COPY (SELECT 'a/b c' AS k, %d::BIGINT AS v) TO %s (FIELD_IDS {k: 1, v: 2})",
              v, LiteralText.quote(file.toString())));
      bytes = file.toFile().length();
    }
    Map<String, Literal> partition = Map.of("k", Literal.of("a/b c"));
    TableState base = store.latest().orElse(null);
    String location = store.put(file, partition);
    return new Commit(
        base,
        FIELDS,
        List.of("k"),
        List.of(new StoredFile(location, bytes, OptionalLong.of(1), partition, Map::of, List.of())),
        base == null ? List.of() : base.files(),
        Map.of("delta.checkpointInterval", "2"),
        true);
  }

  private static List<Long> values(TableStore store, List<StoredFile> files, Path scratch) {
    try (TempDatabase database = TempDatabase.open("UTC")) {
      return Lists.flatMap(
          files,
          file ->
              database.counts(
                  "SELECT v FROM "
                      + LiteralText.quote(store.fetch(file.location(), scratch).toString())));
    }
  }

  private static void assertFails(Runnable work, Kind kind, String words) {
    assertThatThrownBy(work::run)
        .isInstanceOfSatisfying(RunException.class, e -> assertThat(e.kind()).isEqualTo(kind))
        .hasMessageContaining(words)
        .satisfies(
            e ->
                assertThat(Throwables.getStackTrace(e))
                    .doesNotContain(LocalS3.KEY, LocalS3.SECRET));
  }

  @Test
  void keepsADeltaTableWhereTheStoreHonoursConditionalPuts(@TempDir Path scratch)
      throws IOException {
    TableStore store = delta("s3://strict/a table/");
    store.commit(overwrite(store, 1, scratch));
    store.commit(overwrite(store, 2, scratch));
    String third = store.commit(overwrite(store, 3, scratch)).version().number();
    store.tidy(Duration.ZERO);
    store.commit(overwrite(store, 4, scratch));

    TableStore reader = delta("s3a://strict/a table");
    FileChanges changes = reader.changes(third, reader.latest().orElseThrow());
    assertThat(values(reader, changes.removed(), scratch)).containsExactly(3L);
    assertThat(values(reader, changes.added(), scratch)).containsExactly(4L);
    Map<String, String> objects = SERVER.objects("strict", "a table/");
    assertThat(objects.keySet()).filteredOn(name -> name.contains("/k=")).hasSize(2);
    assertThat(objects.keySet()).filteredOn(name -> name.endsWith(".json")).hasSize(2);
    assertThat(objects.toString()).doesNotContain(LocalS3.KEY, LocalS3.SECRET);
  }

  @Test
  void ofTwoWritersOnlyTheFirstCommits(@TempDir Path scratch) {
    TableStore one = delta("s3://strict/race");
    TableStore other = delta("s3://strict/race");
    one.commit(overwrite(one, 1, scratch));
    Commit late = overwrite(other, 2, scratch);
    one.commit(overwrite(one, 3, scratch));

    assertFails(() -> other.commit(late), Kind.CONFLICT, "version 1");
    assertThat(values(other, other.latest().orElseThrow().files(), scratch)).containsExactly(3L);
  }

  @Test
  void knowsItsOwnCommitWhenTheAnswerIsLost(@TempDir Path scratch) {
    TableStore store = delta("s3://strict/lost");
    SERVER.loseAnswer.set(true);

    TableState made = store.commit(overwrite(store, 1, scratch));

    assertThat(SERVER.loseAnswer).isFalse();
    assertThat(delta("s3://strict/lost").latest().orElseThrow().version())
        .isEqualTo(made.version());
  }

  @Test
  void readsButDoesNotWriteWhereTheStoreIgnoresThem(@TempDir Path scratch) throws IOException {
    TableStore local = new DeltaFormat().at(scratch.resolve("table").toString(), Map.of());
    local.commit(overwrite(local, 7, scratch));
    SERVER.upload(scratch.resolve("table"), "lax", "source");
    Map<String, String> before = SERVER.objects("lax", "source");

    TableStore store = delta("s3://lax/source");
    assertThat(values(store, store.latest().orElseThrow().files(), scratch)).containsExactly(7L);
    assertFails(() -> overwrite(store, 8, scratch), Kind.UNSUPPORTED, "If-None-Match");
    assertThat(SERVER.objects("lax", "source")).isEqualTo(before);
  }

  @Test
  void keepsAnIcebergTableThroughACatalogAndNotByItsPath(@TempDir Path scratch) throws IOException {
    Map<String, String> options = new HashMap<>(SERVER.options(LocalS3.SECRET));
    TableStore byPath = new IcebergFormat().at("s3://lax/path", options);
    assertFails(() -> byPath.commit(overwrite(byPath, 1, scratch)), Kind.UNSUPPORTED, "catalog");

    options.put("type", "jdbc");
    options.put("uri", "jdbc:sqlite:" + scratch.resolve("catalog.db"));
    options.put("warehouse", "s3://lax/warehouse");
    TableStore store = new IcebergFormat().at("db.t", options);
    store.commit(overwrite(store, 1, scratch));
    String second = store.commit(overwrite(store, 2, scratch)).version().number();
    store.tidy(Duration.ZERO);
    store.commit(overwrite(store, 3, scratch));

    TableStore reader = new IcebergFormat().at("db.t", options);
    FileChanges changes = reader.changes(second, reader.latest().orElseThrow());
    assertThat(values(reader, changes.removed(), scratch)).containsExactly(2L);
    assertThat(values(reader, changes.added(), scratch)).containsExactly(3L);
    assertThat(SERVER.objects("lax", "warehouse").toString())
        .contains("metadata.json")
        .doesNotContain(LocalS3.KEY, LocalS3.SECRET);
  }

  @Test
  void saysWhatIsWrongAndKeepsCredentialsOut() {
    TableStore denied = new DeltaFormat().at("s3://lax/t", SERVER.options(LocalS3.SECRET + "?"));
    assertFails(denied::latest, Kind.BAD_INPUT, "403");
    assertFails(delta("s3://absent/t")::latest, Kind.BAD_INPUT, "NoSuchBucket");
    assertFails(
        () -> delta("s3://" + LocalS3.KEY + ":" + LocalS3.SECRET + "@lax/t"),
        Kind.BAD_INPUT,
        "no credentials");
    assertThat(delta("s3://lax/none").latest()).isEmpty();
  }

  /** It only looks at the settings, and connects to nothing. */
  @Test
  void optionsComeBeforeTheEnvironmentAndNoInstanceIsAskedForCredentials() {
    S3Storage storage =
        new S3Storage(Map.of("AWS_ENDPOINT_URL", "http://127.0.0.1:1", "AWS_REGION", "eu-west-1"));
    String provider = "fs.s3a.aws.credentials.provider";

    Map<String, String> settings =
        storage.hadoopSettings(Map.of("fs.s3a.endpoint.region", "eu-north-1", provider, " "));

    assertThat(settings)
        .containsEntry("fs.s3a.endpoint", "http://127.0.0.1:1")
        .containsEntry("fs.s3a.endpoint.region", "eu-north-1");
    assertThat(settings.get(provider)).contains("Environment").doesNotContain("Instance");
  }
}
