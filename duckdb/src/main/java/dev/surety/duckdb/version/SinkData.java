package dev.surety.duckdb.version;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Table;
import dev.surety.core.value.ValueSet;
import dev.surety.duckdb.source.TempDatabase;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Where the rows of a model are kept between refreshes. It is safe to share between threads. */
public interface SinkData {
  /** What messages call it. It holds no credentials. */
  String label();

  /**
   * Why a column cannot be stored exactly, and what to do; empty if it can. Nothing is read.
   *
   * @param values holds every value that the column can have
   */
  Optional<String> refusal(Column column, ValueSet values);

  /** What it holds now, which serves for as long as {@code database} is open. */
  Contents open(Table model, TempDatabase database);

  /** Paths such as those of the local files that it writes. */
  default List<Path> sampleFiles() {
    return List.of();
  }
}
