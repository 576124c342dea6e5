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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javax.annotation.Nullable;

/** A run's tables in a temporary DuckDB database. */
public final class DuckDbWorkspace implements Workspace {
  private final Map<Table, SourceData> data;
  private final TempDatabase database;
  private final SqlWriter writer;
  private final Map<Table, Rel> defined = new HashMap<>();
  private final Map<Table, String> names = new HashMap<>();
  private final Map<Table, Supplier<String>> aliases = new HashMap<>();
  private final List<String> stored = new ArrayList<>();

  /** Stops the clock in a database that is shared; else one transaction does. */
  @Nullable private final UnaryOperator<Rel> clock;

  private boolean computing;

  private DuckDbWorkspace(
      Map<Table, SourceData> data,
      TempDatabase database,
      String zone,
      @Nullable UnaryOperator<Rel> clock) {
    this.clock = clock;
    this.data = Map.copyOf(data);
    this.database = database;
    this.writer = SqlWriter.duckDb().withTimeZone(zone);
  }

  /** An empty workspace, which loads each source from its entry in {@code data}. */
  public static DuckDbWorkspace open(Map<Table, SourceData> data, String zone) {
    return new DuckDbWorkspace(data, TempDatabase.open(zone), zone, null);
  }

  /**
   * An empty workspace in a database that outlives it. It can go on after a plan has raised.
   *
   * @param clock is applied to every plan, and must make them all agree on the time
   */
  public static DuckDbWorkspace within(
      TempDatabase database, String zone, UnaryOperator<Rel> clock) {
    return new DuckDbWorkspace(Map.of(), database, zone, clock);
  }

  /** Makes a relation with the columns of a table stand for it. It is asked for when it is read. */
  public void alias(Table table, Supplier<String> relation) {
    aliases.put(table, relation);
  }

  /**
   * The SQL name of the rows of a table that is not only defined, as other columns.
   *
   * @param order those of them by which to sort the rows
   */
  public String view(Table table, List<Column> columns, List<Column> order) {
    String view = database.newName();
    String list = String.join(", ", Lists.map(columns, column -> Names.quote(column.name())));
    String sort = String.join(", ", Lists.map(order, key -> "#" + (columns.indexOf(key) + 1)));
    database.execute(
        "CREATE VIEW "
            + view
            + " ("
            + list
            + ") AS FROM "
            + name(table)
            + (order.isEmpty() ? "" : " ORDER BY " + sort));
    return view;
  }

  /** The refusal of a source that has no data. */
  public static RunException noRows(Table source) {
    return new RunException(
        RunException.Kind.BAD_INPUT,
        "source " + source + " has no path, so it has no rows to read");
  }

  @Override
  public Loaded load(Source source, Set<Column> needed) {
    Table table = source.table();
    SourceData rows = data.get(table);
    if (rows == null) {
      throw noRows(table);
    }
    try {
      return rows.copy(source, needed, database, name(table));
    } catch (DuckDbFailure e) {
      throw Failures.explain("reading " + table, e);
    }
  }

  @Override
  public void define(Table table, Rel plan) {
    defined.put(table, timed(plan));
  }

  @Override
  public long store(Table table, Rel plan) {
    return run(
        "computing " + table,
        plan,
        sql -> {
          names.put(table, database.newName());
          stored.add(Storage.create(name(table), table.columns(), sql, database));
          defined.remove(table);
          return database.counts("SELECT count(*) FROM " + name(table)).get(0);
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
    if (clock == null) {
      database.close();
    } else if (!stored.isEmpty()) {
      database.execute(String.join("; ", Lists.map(stored, name -> "DROP TABLE " + name)));
    }
  }

  private Rel timed(Rel plan) {
    return clock == null ? plan : clock.apply(plan);
  }

  private <T> T run(String task, Rel plan, Function<String, T> action) {
    WrittenSql written = writer.query(timed(plan), this::input);
    try {
      if (!computing && clock == null) {
        // One transaction gives now() one value in all the statements of the run.
        database.execute("BEGIN");
        computing = true;
      }
      database.configure(written.settings());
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

  /**
   * The name in SQL of a table that is loaded or stored. Two tables may have one name of their own.
   */
  public String name(Table table) {
    Supplier<String> alias = aliases.get(table);
    return alias == null ? names.computeIfAbsent(table, unused -> database.newName()) : alias.get();
  }
}
