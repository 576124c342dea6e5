package dev.surety.delta;

import dev.surety.core.plan.Lists;
import dev.surety.core.store.Field;
import dev.surety.core.store.StoredFile;
import dev.surety.core.store.TableState;
import dev.surety.core.store.Version;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** A version of a table that Surety can read. */
final class Snapshot implements TableState {
  private final long number;
  private final String fingerprint;
  private final Json protocol;
  private final Json metadata;
  private final Schema schema;
  private final Map<String, DataFile> live;
  private final List<StoredFile> files;
  private final Map<String, String> properties;
  private final Version version;

  Snapshot(
      long number,
      String fingerprint,
      Json protocol,
      Json metadata,
      Schema schema,
      Map<String, DataFile> live,
      Partitions partitions) {
    this.number = number;
    this.fingerprint = fingerprint;
    this.protocol = protocol;
    this.metadata = metadata;
    this.schema = schema;
    this.live = Collections.unmodifiableMap(new LinkedHashMap<>(live));
    files = Lists.map(live.values(), file -> file.describe(schema, partitions));
    properties = Map.copyOf(metadata.object("configuration").texts());
    // Read in another zone it has other rows, and so counts as another table.
    version =
        new Version(
            metadata.text("id") + partitions.assumption(schema), number + "-" + fingerprint);
  }

  /** Delta's number in a {@link Version#number}, if that is one of a Delta table. */
  static OptionalLong numberOf(String version) {
    return version.matches("\\d{1,18}-\\p{XDigit}+")
        ? OptionalLong.of(Long.parseLong(version.substring(0, version.indexOf('-'))))
        : OptionalLong.empty();
  }

  long number() {
    return number;
  }

  String fingerprint() {
    return fingerprint;
  }

  Json protocol() {
    return protocol;
  }

  Json metadata() {
    return metadata;
  }

  Schema schema() {
    return schema;
  }

  /** Its files by their locations. */
  Map<String, DataFile> live() {
    return live;
  }

  @Override
  public Version version() {
    return version;
  }

  @Override
  public List<Field> fields() {
    return schema.fields();
  }

  @Override
  public List<String> partitionedBy() {
    return schema.partitionedBy();
  }

  @Override
  public List<StoredFile> files() {
    return files;
  }

  @Override
  public Map<String, String> properties() {
    return properties;
  }
}
