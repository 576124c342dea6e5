package dev.surety.delta;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import javax.annotation.Nullable;

/** A table as it is being brought forward, one entry of the log at a time. */
final class Replay {
  private final Map<String, DataFile> files = new LinkedHashMap<>();
  private long version = -1;
  private String fingerprint = LogEntry.GONE;
  private Json protocol = Json.of(Map.of());
  private Json metadata = Json.of(Map.of());
  @Nullable private Schema schema;

  /** Begins at a version, or before the first. */
  Replay(@Nullable Snapshot start) {
    if (start != null) {
      files.putAll(start.live());
      version = start.number();
      fingerprint = start.fingerprint();
      protocol = start.protocol();
      metadata = start.metadata();
      schema = start.schema();
    }
  }

  void apply(LogEntry entry) {
    version = entry.version();
    fingerprint = entry.fingerprint();
    protocol = entry.only("protocol").orElse(protocol);
    metadata = entry.only("metaData").orElse(metadata);
    entry.removed().forEach(file -> files.remove(file.location()));
    entry.added().forEach(file -> files.put(file.location(), file));
  }

  long version() {
    return version;
  }

  String fingerprint() {
    return fingerprint;
  }

  Optional<DataFile> file(String location) {
    return Optional.ofNullable(files.get(location));
  }

  /** The columns now. A table that cannot be read now is refused. */
  Schema schema() {
    Features.requireReadable(protocol, metadata);
    schema = schema == null ? new Schema(metadata) : schema.after(metadata);
    return schema;
  }

  Snapshot snapshot(Partitions partitions) {
    return new Snapshot(version, fingerprint, protocol, metadata, schema(), files, partitions);
  }
}
