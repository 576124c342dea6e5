package dev.surety.duckdb.table;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Table;
import dev.surety.core.value.ValueSet;
import dev.surety.duckdb.source.TempDatabase;
import dev.surety.duckdb.version.Contents;
import dev.surety.duckdb.version.SinkData;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** One Parquet file as a sink, with its properties in the footer. Each write replaces it whole. */
public final class ParquetSink implements SinkData {
  private static final StoredTypes TYPES = new StoredTypes(Optional::of);

  private final Path file;

  public ParquetSink(Path file) {
    this.file = file;
  }

  @Override
  public String label() {
    return file.toString();
  }

  @Override
  public Optional<String> refusal(Column column, ValueSet values) {
    return TYPES.refusal(column, values);
  }

  @Override
  public Contents open(Table model, TempDatabase database) {
    return ParquetContents.open(file, Layout.of(model, TYPES::of, 1, label()), database);
  }

  @Override
  public List<Path> sampleFiles() {
    return List.of(file);
  }
}
