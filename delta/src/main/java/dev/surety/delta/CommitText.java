package dev.surety.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.core.plan.Literal;
import dev.surety.core.store.Commit;
import dev.surety.core.store.StoredFile;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import javax.annotation.Nullable;

/** Spells a commit as the log holds it, at protocol (1, 2). */
final class CommitText {
  /** The table property that holds the last version that Surety made. */
  static final String LAST_COMMIT = "surety.delta.lastCommit";

  private static final String ENGINE = "Surety";

  private final Commit commit;
  @Nullable private final Snapshot base;
  private final long now = System.currentTimeMillis();
  private final StringBuilder lines = new StringBuilder();

  private CommitText(Commit commit, @Nullable Snapshot base) {
    this.commit = commit;
    this.base = base;
  }

  static byte[] of(Commit commit, @Nullable Snapshot base) {
    return new CommitText(commit, base).write();
  }

  static boolean isOurs(LogEntry entry) {
    return entry
        .only("commitInfo")
        .filter(info -> ENGINE.equals(info.get("engineInfo")))
        .isPresent();
  }

  private byte[] write() {
    line("commitInfo", info());
    if (base == null) {
      line("protocol", Json.of(Map.of("minReaderVersion", 1, "minWriterVersion", 2)));
    }
    line("metaData", metadata());
    commit.removed().forEach(file -> line("remove", remove(file)));
    commit.added().forEach(file -> line("add", add(file)));
    return lines.toString().getBytes(UTF_8);
  }

  private void line(String kind, Json action) {
    lines.append(Json.of(Map.of(kind, action))).append('\n');
  }

  private Json info() {
    Json info =
        Json.of(Map.of("timestamp", now, "engineInfo", ENGINE, "isBlindAppend", false))
            .with("operation", commit.changesRows() ? "WRITE" : "OPTIMIZE")
            .with("operationParameters", Json.of(Map.of()))
            .with("isolationLevel", "Serializable")
            .with("txnId", UUID.randomUUID().toString());
    return base == null ? info : info.with("readVersion", base.number());
  }

  private Json metadata() {
    Map<String, String> properties = new HashMap<>(base == null ? Map.of() : base.properties());
    properties.putAll(commit.properties());
    properties.put(LAST_COMMIT, Long.toString(base == null ? 0 : base.number() + 1));
    Json metadata =
        base != null
            ? base.metadata()
            : Json.of(Map.of("id", UUID.randomUUID().toString(), "createdTime", now))
                .with(
                    "format", Json.of(Map.of("provider", "parquet", "options", Json.of(Map.of()))));
    String schema = Schema.write(commit.fields());
    // A schema that stays keeps the comments that others have put on its columns.
    boolean stays = base != null && Schema.write(base.fields()).equals(schema);
    return (stays ? metadata : metadata.with("schemaString", schema))
        .with("partitionColumns", commit.partitionedBy())
        .with("configuration", Json.of(properties));
  }

  private Json remove(StoredFile file) {
    DataFile live = base == null ? null : base.live().get(file.location());
    if (live == null) {
      throw new IllegalArgumentException("the table has no file " + file.location());
    }
    return Json.of(Map.of("path", live.action().text("path"), "size", file.bytes()))
        .with("partitionValues", live.action().object("partitionValues"))
        .with("extendedFileMetadata", true)
        .with("deletionTimestamp", now)
        .with("dataChange", commit.changesRows());
  }

  private Json add(StoredFile file) {
    Map<String, String> partition = new HashMap<>();
    for (String column : commit.partitionedBy()) {
      Literal value = file.partition().get(column);
      if (value == null) {
        throw new IllegalArgumentException(file.location() + " has no one value of " + column);
      }
      partition.put(column, Partitions.write(column, value));
    }
    // The names that OwnFiles gives have no other character that a URI would escape.
    return Json.of(Map.of("path", file.location().replace("%", "%25"), "size", file.bytes()))
        .with("partitionValues", Json.of(partition))
        .with("modificationTime", now)
        .with("dataChange", commit.changesRows())
        .with("stats", Statistics.write(file, commit.fields()));
  }
}
