package dev.surety.testing;

import dev.surety.BadInputException;
import dev.surety.Schema;
import dev.surety.Sources;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Table;
import dev.surety.duckdb.source.SourceData;
import java.util.List;

/** Tuples or maps, which have no columns until they meet a table. */
final class WrittenRows extends TestRows {
  private final List<?> rows;

  WrittenRows(List<?> rows) {
    this.rows = rows;
  }

  @Override
  SourceData dataOf(Table table) {
    // Only the names count: the rows of a source take the types of the table that they stand in
    // for.
    String[] columns =
        Lists.map(table.columns(), column -> Names.quote(column.name()) + " VARCHAR")
            .toArray(new String[0]);
    try {
      return TestRows.of(Sources.rows(table.name(), Schema.of(columns), rows)).dataOf(table);
    } catch (BadInputException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  @Override
  public String toString() {
    return rows.toString();
  }
}
