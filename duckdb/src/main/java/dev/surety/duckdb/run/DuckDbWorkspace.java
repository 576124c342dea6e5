package dev.surety.duckdb.run;

import dev.surety.core.contract.Source;
import dev.surety.core.engine.Loaded;
import dev.surety.core.engine.Result;
import dev.surety.core.engine.RunException;
import dev.surety.core.engine.Workspace;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Table;
import dev.surety.core.result.Rows;
import dev.surety.duckdb.source.DuckDbFailure;
import dev.surety.duckdb.source.SourceData;
import dev.surety.duckdb.source.TempDatabase;
import dev.surety.sql.write.Input;
import dev.surety.sql.write.SqlWriter;
import dev.surety.sql.write.WrittenSql;
import java.sql.ResultSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** A run's tables in a temporary DuckDB database. */
public final class DuckDbWorkspace implements Workspace {
  private final Map<Table, SourceData> data;
  private final TempDatabase database;
  private final SqlWriter writer;
  private final Map<Table, Rel> defined = new HashMap<>();
  private final Map<Table, String> names = new HashMap<>();
  private final Set<String> taken = new HashSet<>();
  private boolean computing;

  private DuckDbWorkspace(Map<Table, SourceData> data, TempDatabase database, String zone) {
    this.data = Map.copyOf(data);
    this.database = database;
    this.writer = SqlWriter.duckDb().withTimeZone(zone);
  }

  /** An empty workspace, which loads each source from its entry in {@code data}. */
  public static DuckDbWorkspace open(Map<Table, SourceData> data, String zone) {
    return new DuckDbWorkspace(data, TempDatabase.open(zone), zone);
  }

  @Override
  public Loaded load(Source source, Set<Column> needed) {
    Table table = source.table();
    SourceData rows = data.get(table);
    if (rows == null) {
      throw new RunException(
          RunException.Kind.BAD_INPUT,
          "source " + table + " has no path, so it has no rows to read");
    }
    try {
      return rows.copy(source, needed, database, name(table));
    } catch (DuckDbFailure e) {
      throw Failures.explain("reading " + table, e);
    }
  }

  @Override
  public void define(Table table, Rel plan) {
    defined.put(table, plan);
  }

  @Override
  public void store(Table table, Rel plan) {
    run(
        "computing " + table,
        plan,
        sql -> {
          Storage.statements(name(table), table.columns(), sql, () -> freeName(table.name()))
              .forEach(database::execute);
          return table;
        });
  }

  @Override
  public Rows fetch(Rel plan) {
    String tables = String.join(" and ", Lists.map(Plans.tables(plan), Table::name));
    return new Rows(plan.columns(), run("checking " + tables, plan, database::query));
  }

  @Override
  public Result result(Table table) {
    finish();
    return new DuckDbResult(database, name(table), table.columns());
  }

  /**
   * The rows of a table, stored or only defined, computed in full and handed out as Arrow. Closing
   * the export closes this workspace.
   */
  public ArrowExport export(Table table, Object allocator) {
    Rel plan = defined.getOrDefault(table, Scan.of(table));
    ResultSet rows =
        run("computing " + table, plan, sql -> ArrowExport.compute(sql, table.columns(), database));
    finish();
    return ArrowExport.of(rows, allocator, this::close);
  }

  private void finish() {
    if (computing) {
      database.execute("COMMIT");
      computing = false;
    }
    database.detachAll();
  }

  @Override
  public void close() {
    database.close();
  }

  private <T> T run(String task, Rel plan, Function<String, T> action) {
    WrittenSql written = writer.query(plan, this::input);
    try {
      if (!computing) {
        // One transaction gives now() one value in all the statements of the run.
        database.execute("BEGIN");
        computing = true;
      }
      database.execute("RESET disabled_optimizers");
      written.settings().forEach((name, value) -> database.execute(WrittenSql.set(name, value)));
      written.stages().forEach(stage -> database.execute(stage.create()));
      T result = action.apply(written.sql());
      written.stages().forEach(stage -> database.execute(stage.drop()));
      return result;
    } catch (DuckDbFailure e) {
      throw Failures.explain(task, e);
    }
  }

  private Input input(Table table) {
    Rel plan = defined.get(table);
    return plan == null ? Input.relation(name(table)) : Input.model(plan);
  }

  /** A table's own name, unless another has taken it, as when one transform is applied twice. */
  private String name(Table table) {
    return names.computeIfAbsent(table, unused -> freeName(table.name()));
  }

  private String freeName(String wanted) {
    String name = wanted;
    while (!taken.add(Names.fold(name))) {
      name += "_" + names.size();
    }
    return Names.quote(name);
  }
}
