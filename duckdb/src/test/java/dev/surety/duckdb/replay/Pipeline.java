package dev.surety.duckdb.replay;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Knowledge;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.refute.Effort;
import dev.surety.core.refute.Refuter;
import dev.surety.core.refute.Replay;
import dev.surety.core.refute.Seed;
import dev.surety.core.result.Counterexample;
import dev.surety.core.result.Rows;
import dev.surety.duckdb.Sql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import javax.annotation.Nullable;

/** Sources and models declared from short texts, and the searches over them. */
final class Pipeline implements Knowledge {
  private final Replay replay;
  private final Map<Table, List<Clause>> assumed = new HashMap<>();
  private final Map<Table, Rel> definitions = new HashMap<>();
  private Sql sql;

  Pipeline(Replay replay, String... tables) {
    this.replay = replay;
    this.sql = Sql.tables(tables);
    for (Table table : sql.declared()) {
      assumed.put(table, new ArrayList<>(sql.source(table.name()).requires()));
    }
  }

  Pipeline require(String table, String clause) {
    return require(table, sql.clause(table, clause));
  }

  Pipeline require(String table, Clause clause) {
    assumed.computeIfAbsent(table(table), key -> new ArrayList<>()).add(clause);
    return this;
  }

  Pipeline model(String name, String query) {
    Rel plan = query(query);
    definitions.put(opaque(name, query).table(name), plan);
    return this;
  }

  /** A model of which only the columns are known. */
  Pipeline opaque(String name, String query) {
    sql = sql.with(new Table(name, Lists.map(query(query).columns(), Column::fresh)));
    return this;
  }

  Table table(String name) {
    return sql.table(name);
  }

  Rel query(String query) {
    return sql.query(query);
  }

  Clause clause(String table, String clause) {
    return sql.clause(table, clause);
  }

  Refuter refuter() {
    return new Refuter(replay, this);
  }

  Optional<Counterexample> breaking(String query, String clause) {
    return breaking(query, clause, List.of(), Effort.FULL);
  }

  Optional<Counterexample> breaking(String query, String clause, List<Seed> seeds, Effort effort) {
    Rel plan = query(query);
    Table result = new Table("result", plan.columns());
    return refuter().breaking(plan, result, sql.with(result).clause(result, clause), seeds, effort);
  }

  Optional<Counterexample> raising(String query) {
    return refuter().raising(query(query), List.of(), Effort.FULL);
  }

  /** What DuckDB gives for a query as it is written, on real tables that hold these rows. */
  List<String> run(Connection database, Map<Table, Rows> inputs, String query) throws SQLException {
    try (Statement statement = database.createStatement()) {
      for (Table table : sql.declared()) {
        List<String> columns = Lists.map(table.columns(), each -> each + " " + each.type());
        statement.execute(
            "CREATE OR REPLACE TABLE " + table + "(" + String.join(", ", columns) + ")");
        for (List<Optional<String>> row :
            inputs.getOrDefault(table, new Rows(List.of(), List.of())).cells()) {
          List<String> cells = Lists.map(row, cell -> cell.map(LiteralText::quote).orElse("NULL"));
          statement.execute("INSERT INTO " + table + " VALUES (" + String.join(", ", cells) + ")");
        }
      }
      List<String> rows = new ArrayList<>();
      try (ResultSet result =
          statement.executeQuery("SELECT CAST(COLUMNS(*) AS VARCHAR) FROM (" + query + ")")) {
        while (result.next()) {
          StringJoiner row = new StringJoiner(", ", "(", ")");
          for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            row.add(Objects.toString(result.getString(i), "NULL"));
          }
          rows.add(row.toString());
        }
      }
      return rows;
    }
  }

  static List<String> show(@Nullable Rows rows) {
    return Lists.map(
        Objects.requireNonNull(rows).cells(),
        row -> "(" + String.join(", ", Lists.map(row, cell -> cell.orElse("NULL"))) + ")");
  }

  /** The inputs, as in {@code t(1, a)(2, b) u(1)}. */
  static String show(Optional<Counterexample> found) {
    List<String> tables = new ArrayList<>();
    found
        .orElseThrow(() -> new AssertionError("nothing was found"))
        .inputs()
        .forEach((table, rows) -> tables.add(table + String.join("", show(rows))));
    Collections.sort(tables);
    return String.join(" ", tables);
  }

  @Override
  public List<Clause> assumed(Table table) {
    return assumed.getOrDefault(table, List.of());
  }

  @Override
  @Nullable
  public Rel definition(Table table) {
    return definitions.get(table);
  }

  @Override
  public boolean isSource(Table table) {
    return sql.declared().contains(table);
  }
}
