package dev.surety.duckdb.source;

import dev.surety.core.contract.Source;
import dev.surety.core.store.Version;
import dev.surety.duckdb.version.Snapshot;
import dev.surety.duckdb.version.Versioned;
import java.util.List;
import java.util.UUID;

/** Rows of Java values that are held in memory, and never change. */
public final class RowsSource implements Versioned {
  private final Snapshot only;

  /** The rows, which nothing may change, have a cell for each name, with null for NULL. */
  public RowsSource(List<String> names, List<? extends List<?>> rows) {
    this.only =
        new WholeSnapshot(
            new Version("rows " + UUID.randomUUID(), "0"),
            RowLoader.of(List.copyOf(names), rows),
            "its rows in memory are not those that were last read");
  }

  @Override
  public Snapshot pin(Source source, TempDatabase database) {
    return only;
  }
}
