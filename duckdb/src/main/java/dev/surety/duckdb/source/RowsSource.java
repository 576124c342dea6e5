package dev.surety.duckdb.source;

import dev.surety.core.contract.Source;
import dev.surety.core.engine.Loaded;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import java.util.List;
import java.util.Set;

/** Rows of Java values that are held in memory. */
public final class RowsSource implements SourceData {
  private final List<String> names;
  private final List<List<Object>> rows;

  /** Copies the rows, each of which has a cell for each name, with null for NULL. */
  public RowsSource(List<String> names, List<? extends List<?>> rows) {
    this.names = List.copyOf(names);
    this.rows =
        Lists.map(
            rows,
            row -> Lists.map(row, cell -> cell instanceof byte[] ? ((byte[]) cell).clone() : cell));
  }

  @Override
  public Loaded copy(Source source, Set<Column> needed, TempDatabase database, String target) {
    try (RowLoader loader = new RowLoader(names, source, database)) {
      rows.forEach(row -> loader.add(Lists.map(loader.places(), row::get)));
      return loader.finish(target);
    }
  }
}
