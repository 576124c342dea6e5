package dev.surety.duckdb.replay;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.core.refute.Outcome;
import dev.surety.core.refute.Replay;
import dev.surety.sql.write.Input;
import dev.surety.sql.write.SqlWriter;
import dev.surety.sql.write.WrittenSql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;

/**
 * Replays plans on one sandbox database, which is opened at first use. Threads may share it, and
 * take turns. A run leaves nothing behind.
 */
public final class DuckDbReplay implements Replay, AutoCloseable {
  private static final SqlWriter WRITER = SqlWriter.duckDb();

  @Nullable private Sandbox sandbox;

  @Override
  public Query prepare(Rel plan) {
    List<Table> tables = new ArrayList<>();
    WrittenSql written =
        WRITER.query(
            plan,
            table -> {
              tables.add(table);
              return Input.relation(relation(table, tables.size() - 1));
            });
    List<String> names = new ArrayList<>();
    plan.columns().forEach(column -> names.add("c" + names.size()));
    String sql =
        names.isEmpty()
            ? written.sql()
            : "SELECT "
                + String.join(", ", Lists.map(names, name -> "CAST(" + name + " AS VARCHAR)"))
                + " FROM ("
                + written.sql()
                + ") AS replayed("
                + String.join(", ", names)
                + ")";
    return rows ->
        run(
            written,
            sql,
            names.size(),
            Lists.map(tables, t -> json(rows.getOrDefault(t, List.of()))));
  }

  /** The rows come as a JSON array of arrays of text, so that no table needs to be created. */
  private static String relation(Table table, int number) {
    List<String> cells = new ArrayList<>();
    for (Column column : table.columns()) {
      String cell = "cells[" + (cells.size() + 1) + "]";
      cells.add(cast(cell, column.type()) + " AS " + Names.quote(column.name()));
    }
    return "(SELECT "
        + (cells.isEmpty() ? "1" : String.join(", ", cells))
        + " FROM (SELECT unnest(from_json("
        + Sandbox.ROWS
        + "("
        + number
        + "), '[[\"VARCHAR\"]]')) AS cells))";
  }

  private static String cast(String text, Type type) {
    if (!type.is(Type.Kind.OTHER)) {
      return "CAST(" + text + " AS " + type.sql() + ")";
    }
    Expr cast = Cast.to(type, new Column("cell", Type.VARCHAR));
    return WRITER.expression(cast, Column::name).sql().replaceFirst("\"cell\"", text);
  }

  private static String json(List<List<Literal>> rows) {
    // Worlds are made of few values, and spelling one costs more than finding it again.
    Map<Literal, String> spelled = new HashMap<>();
    StringBuilder json = new StringBuilder("[");
    for (List<Literal> row : rows) {
      json.append(json.length() > 1 ? ",[" : "[");
      for (int i = 0; i < row.size(); i++) {
        json.append(i > 0 ? "," : "")
            .append(spelled.computeIfAbsent(row.get(i), DuckDbReplay::json));
      }
      json.append(']');
    }
    return json.append(']').toString();
  }

  private static String json(Literal cell) {
    String text = LiteralText.cell(cell);
    return text == null
        ? "null"
        : '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }

  private synchronized Outcome run(WrittenSql written, String sql, int width, List<String> tables) {
    try {
      if (sandbox == null) {
        sandbox = new Sandbox();
      }
      Outcome outcome = sandbox.run(written, sql, width, tables);
      if (!sandbox.isUsable()) {
        close();
      }
      return outcome;
    } catch (SQLException e) {
      throw new IllegalStateException("DuckDB cannot replay counterexamples: " + e.getMessage(), e);
    }
  }

  /** Frees the database. A later run opens another. */
  @Override
  public synchronized void close() {
    Sandbox open = sandbox;
    sandbox = null;
    if (open != null) {
      open.close();
    }
  }
}
