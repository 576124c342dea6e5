package dev.surety.duckdb.table;

import dev.surety.core.store.Field;
import dev.surety.core.store.StoredFile;
import dev.surety.core.store.TableState;
import dev.surety.core.store.Version;
import java.util.List;
import java.util.Map;

/** A version of a table that is wholly in hand. */
final class PlainState implements TableState {
  private final Version version;
  private final List<Field> fields;
  private final List<String> partitionedBy;
  private final List<StoredFile> files;
  private final Map<String, String> properties;

  PlainState(
      Version version,
      List<Field> fields,
      List<String> partitionedBy,
      List<StoredFile> files,
      Map<String, String> properties) {
    this.version = version;
    this.fields = List.copyOf(fields);
    this.partitionedBy = List.copyOf(partitionedBy);
    this.files = List.copyOf(files);
    this.properties = Map.copyOf(properties);
  }

  @Override
  public Version version() {
    return version;
  }

  @Override
  public List<Field> fields() {
    return fields;
  }

  @Override
  public List<String> partitionedBy() {
    return partitionedBy;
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
