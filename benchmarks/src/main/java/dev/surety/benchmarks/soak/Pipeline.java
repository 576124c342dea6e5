package dev.surety.benchmarks.soak;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Knowledge;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Recursion;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.SetOperation;
import dev.surety.core.plan.Subquery;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Union;
import dev.surety.sql.bind.Environment;
import dev.surety.sql.write.Input;
import dev.surety.sql.write.SqlWriter;
import dev.surety.sql.write.WrittenSql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import javax.annotation.Nullable;

/** The models of one seed, as far as they have been checked. */
final class Pipeline implements Knowledge {
  final Setting setting;
  private final long seed;
  private final Map<Table, Checked> models = new LinkedHashMap<>();

  Pipeline(Setting setting, long seed) {
    this.setting = setting;
    this.seed = seed;
  }

  void add(Table table, Checked model) {
    models.put(table, model);
  }

  Environment environment() {
    Environment all = setting.environment;
    for (Table table : models.keySet()) {
      all = all.withTable(table);
    }
    return all;
  }

  /** What the next model may read, with the models twice so that they are read more often. */
  List<Relation> tables() {
    return Lists.map(
        Lists.concat(setting.requires.keySet(), models.keySet(), models.keySet()), Relation::of);
  }

  /** The sources and models that a plan depends on, each after those that it reads. */
  Set<Table> lineage(Rel plan) {
    Set<Table> found = new LinkedHashSet<>();
    for (Table table : Plans.tables(plan)) {
      if (!isSource(table)) {
        found.addAll(lineage(model(table).plan));
      }
      found.add(table);
    }
    return found;
  }

  List<Checked> modelsAbove(Rel plan) {
    return Lists.map(Lists.filter(lineage(plan), models::containsKey), this::model);
  }

  /** Whether a table has the same rows in every run, and they are known in these worlds. */
  boolean isSettled(Table table, List<World> worlds) {
    return isSource(table) || worlds.stream().allMatch(model(table).settledRows::containsKey);
  }

  /** The rows of the sources and of the settled models. */
  Function<String, List<List<Object>>> rows(World world) {
    return name ->
        world.has(name)
            ? world.rows(name)
            : Objects.requireNonNull(
                model(environment().find(name).orElseThrow()).settledRows.get(world));
  }

  /** The SQL of a plan and of the models above it, which run as DuckDB would run them. */
  WrittenSql write(Rel plan) {
    return SqlWriter.duckDb()
        .query(
            plan,
            table ->
                isSource(table) ? Input.relation(table.name()) : Input.model(model(table).plan));
  }

  /** A query and the models above it, as their authors wrote them. */
  String text(Rel plan, String sql) {
    List<String> ctes =
        Lists.map(
            Lists.filter(lineage(plan), models::containsKey),
            table -> table.name() + " AS (" + model(table).sql + ")");
    return ctes.isEmpty() ? sql : "WITH " + String.join(", ", ctes) + " FROM (" + sql + ")";
  }

  /** A rough bound on the rows that a plan handles in a world. */
  double size(Rel plan, World world) {
    if (plan instanceof Scan) {
      Table table = ((Scan) plan).table();
      return isSource(table)
          ? Math.max(1, world.rows(table.name()).size())
          : size(model(table).plan, world);
    }
    if (plan instanceof CteScan) {
      return size(((CteScan) plan).cte().plan(), world);
    }
    List<Rel> parts =
        Lists.concat(
            plan.inputs(),
            Lists.map(Lists.flatMap(plan.expressions(), Plans::subqueries), Subquery::plan));
    if (plan instanceof Recursion) {
      return size(parts.get(0), world) * Math.pow(size(parts.get(1), world), 2);
    }
    boolean adds = plan instanceof Union || plan instanceof SetOperation;
    return parts.stream()
        .mapToDouble(part -> size(part, world))
        .reduce((a, b) -> adds ? a + b : a * b)
        .orElse(1);
  }

  /** What it takes to see a failure again. */
  String describe(@Nullable Rel plan, String sql, @Nullable World world) {
    List<String> lines = new ArrayList<>(List.of("seed " + seed));
    for (RandomSource source : setting.sources) {
      if (plan == null || lineage(plan).contains(source.table)) {
        lines.add(source.toString());
        if (world != null) {
          lines.add(
              (world.inParquet ? "parquet " : "rows ") + Run.show(world.rows(source.table.name())));
        }
      }
    }
    models.forEach(
        (table, model) -> {
          if (plan == null || lineage(plan).contains(table)) {
            lines.add(
                "model " + table.name() + (model.safe ? " " : " (not proved safe) ") + model.sql);
          }
        });
    lines.add("query " + sql);
    return String.join("\n  ", lines);
  }

  @Override
  public List<Clause> assumed(Table table) {
    return setting.requires.getOrDefault(table, List.of());
  }

  @Nullable
  @Override
  public Rel definition(Table table) {
    return isSource(table) || !model(table).safe ? null : model(table).plan;
  }

  @Override
  public boolean isSource(Table table) {
    return !models.containsKey(table);
  }

  private Checked model(Table table) {
    return Objects.requireNonNull(models.get(table));
  }

  /** A model that later ones may read. */
  static final class Checked {
    final String sql;
    final Rel plan;
    final boolean safe;

    /** Its rows in the worlds where it ran, if it is safe and they cannot differ between runs. */
    final Map<World, List<List<Object>>> settledRows;

    Checked(String sql, Rel plan, boolean safe, Map<World, List<List<Object>>> settledRows) {
      this.sql = sql;
      this.plan = plan;
      this.safe = safe;
      this.settledRows = settledRows;
    }
  }
}
