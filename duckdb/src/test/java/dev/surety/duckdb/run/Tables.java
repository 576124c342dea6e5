package dev.surety.duckdb.run;

import dev.surety.core.contract.Source;
import dev.surety.core.engine.Loaded;
import dev.surety.core.engine.Workspace;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.duckdb.source.SourceData;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tables whose rows are written as SQL, in a workspace of their own. */
final class Tables implements AutoCloseable {
  private final Workspace workspace;

  /** Each table with a query of its rows. */
  Tables(Map<Table, String> queries) {
    Map<Table, SourceData> data = new HashMap<>();
    queries.forEach((table, query) -> data.put(table, rowsOf(query)));
    workspace = DuckDbWorkspace.open(data, "UTC");
    queries.keySet().forEach(table -> workspace.load(new Source(table, List.of()), Set.of()));
  }

  private static SourceData rowsOf(String query) {
    return (source, needed, database, target) -> {
      List<Column> columns = source.table().columns();
      String declared =
          String.join(", ", Lists.map(columns, column -> column + " " + column.type()));
      database.execute(
          "CREATE TABLE " + target + " (" + declared + "); INSERT INTO " + target + " " + query);
      return new Loaded(columns, List.of());
    };
  }

  Workspace workspace() {
    return workspace;
  }

  /** The rows of a plan, with "|" between cells. */
  List<String> rows(Rel plan) {
    return Lists.map(
        workspace.fetch(plan).cells(),
        row -> String.join("|", Lists.map(row, cell -> cell.orElse("NULL"))));
  }

  @Override
  public void close() {
    workspace.close();
  }
}
