package dev.surety.duckdb.function;

import dev.surety.core.function.Catalogue;
import dev.surety.core.function.Fault;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Interval;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Type;
import dev.surety.duckdb.DuckDb;
import dev.surety.sql.write.SqlWriter;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.annotation.Nullable;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** Runs a call or cast, and the conditions of its faults, on a batch of operands in DuckDB. */
final class Trials {
  private static final DuckDBConnection DATABASE = open();

  private Trials() {}

  private static DuckDBConnection open() {
    try {
      DuckDBConnection connection = DuckDb.openSandbox();
      try (Statement statement = connection.createStatement()) {
        statement.execute("PRAGMA disable_optimizer");
      }
      return connection;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * Each tuple has a value for each of the inputs of {@code expr}, which are columns or literals.
   */
  static List<Trial> run(Expr expr, List<? extends Expr> inputs, List<List<Literal>> tuples) {
    List<Optional<Expr>> conditions =
        inputs.equals(expr.operands())
            ? Lists.map(Catalogue.faults(expr), Fault::condition)
            : List.of();
    String query = query(expr, inputs, conditions);
    try (Statement statement = DATABASE.createStatement()) {
      statement.execute("SET TimeZone = " + LiteralText.quote(zone(expr)));
      load(statement, inputs.size(), tuples);
      List<Trial> trials = new ArrayList<>();
      try (ResultSet rows = statement.executeQuery(query)) {
        while (rows.next()) {
          List<Boolean> held = new ArrayList<>();
          for (Optional<Expr> condition : conditions) {
            held.add(condition.isPresent() ? rows.getBoolean(4 + held.size()) : null);
          }
          Literal result = rows.getBoolean(2) ? null : literal(expr.type(), rows.getString(3));
          trials.add(new Trial(expr, tuples.get(rows.getInt(1)), result, held));
        }
      }
      return trials;
    } catch (SQLException e) {
      throw new AssertionError(query + " raised, or one of its conditions did", e);
    }
  }

  private static void load(Statement statement, int width, List<List<Literal>> tuples)
      throws SQLException {
    String columns =
        IntStream.range(0, width)
            .mapToObj(i -> ", c" + i + " VARCHAR")
            .collect(Collectors.joining());
    statement.execute("CREATE OR REPLACE TABLE cells (id INTEGER" + columns + ")");
    try (DuckDBAppender appender = DATABASE.createAppender("cells")) {
      for (int id = 0; id < tuples.size(); id++) {
        appender.beginRow().append(id);
        for (Literal operand : tuples.get(id)) {
          appender.append(LiteralText.cell(operand));
        }
        appender.endRow();
      }
    }
  }

  /** The result stands in a list, so that TRY tells an error from a NULL. */
  private static String query(
      Expr expr, List<? extends Expr> inputs, List<Optional<Expr>> conditions) {
    StringBuilder typed = new StringBuilder("SELECT id");
    for (int i = 0; i < inputs.size(); i++) {
      Expr input = inputs.get(i);
      if (input instanceof Column) {
        typed.append(", CAST(c" + i + " AS " + input.type() + ") AS " + input);
      }
    }
    return "SELECT id, r IS NULL, CAST("
        + asCell(expr.type())
        + " AS VARCHAR)"
        + String.join(
            "", Lists.map(conditions, condition -> ", " + sql(condition.orElse(Literal.FALSE))))
        + " FROM (SELECT *, TRY(["
        + sql(expr)
        + "]) AS r FROM ("
        + typed
        + " FROM cells))";
  }

  private static String sql(Expr expr) {
    return SqlWriter.duckDb().expression(expr, Column::name).sql();
  }

  private static String zone(Expr expr) {
    return Stream.concat(Stream.of(expr), expr.operands().stream())
        .map(part -> part.type().zone())
        .filter(zone -> !zone.equals("UTC"))
        .findFirst()
        .orElse("UTC");
  }

  private static String asCell(Type type) {
    if (type.isTemporal()) {
      return "CASE WHEN isfinite(r[1]) THEN "
          + (type.is(Type.Kind.DATE) ? "r[1] - DATE '1970-01-01'" : "epoch_us(r[1])")
          + " ELSE CASE WHEN r[1] = 'infinity' THEN 1 WHEN r[1] = '-infinity' THEN -1 END * "
          + type.max()
          + " END";
    }
    if (type.is(Type.Kind.INTERVAL)) {
      return "(12 * year(r[1]) + month(r[1])) || ' ' || day(r[1]) || ' '"
          + " || ((60 * hour(r[1]) + minute(r[1])) * 60000000 + microsecond(r[1]))";
    }
    return type.isFloating() ? "CAST(r[1] AS DOUBLE)" : "r[1]";
  }

  private static Literal literal(Type type, @Nullable String cell) {
    if (cell == null) {
      return Literal.nullOf(type);
    }
    switch (type.kind()) {
      case BOOLEAN:
        return Literal.of(Boolean.parseBoolean(cell));
      case FLOAT:
      case DOUBLE:
        return new Literal(
            type, Double.parseDouble(cell.replace("inf", "Infinity").replace("nan", "NaN")));
      case VARCHAR:
        return Literal.of(cell);
      case INTERVAL:
        long[] parts = Arrays.stream(cell.split(" ", -1)).mapToLong(Long::parseLong).toArray();
        return new Literal(type, new Interval((int) parts[0], (int) parts[1], parts[2]));
      case OTHER:
        return new Literal(type, "");
      default:
        return new Literal(type, new BigDecimal(cell));
    }
  }
}
