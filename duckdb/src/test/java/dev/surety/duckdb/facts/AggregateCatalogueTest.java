package dev.surety.duckdb.facts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.facts.Facts;
import dev.surety.core.function.aggregate.AggregateCatalogue;
import dev.surety.core.function.aggregate.OrderSensitivity;
import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Type;
import dev.surety.core.plan.Window;
import dev.surety.core.value.ValueSet;
import dev.surety.duckdb.DuckDb;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds each entry against DuckDB, on small groups of boundary values. */
final class AggregateCatalogueTest {
  private static final List<String> AGGREGATES =
      List.of(
          ("count(*);count(x);count(DISTINCT x);sum(x);sum(DISTINCT x);avg(x);mean(x);fsum(x);"
                  + "favg(x);product(x);min(x);max(x);first(x);last(x);any_value(x);mode(x);"
                  + "arg_min(x, i);max_by(i, x);arg_max_null(x, i);arg_min_nulls_last(x, i);"
                  + "count_if(x > 0);bool_and(x > 0);bool_or(x > 0);approx_count_distinct(x);"
                  + "median(x);quantile_cont(x, 0.3);quantile_disc(x, 0.3);var_pop(x);variance(x);"
                  + "stddev(x);stddev_pop(x);covar_pop(x, x);covar_samp(x, i);corr(x, i);"
                  + "regr_count(x, i);string_agg(x::VARCHAR, '--');list(x) IS NULL;"
                  + "bit_and(x);bit_or(x);bit_xor(x)")
              .split(";"));

  private static final List<String> WINDOWS =
      List.of(
          ("row_number();rank();dense_rank();percent_rank();cume_dist();ntile(2);lag(x);"
                  + "lead(x, 1, x);lag(i, 2, 7);first_value(x);last_value(x IGNORE NULLS);"
                  + "nth_value(x, 2);sum(x);count(x)")
              .split(";"));

  /** A type, and the values of one table. */
  static Stream<String> groups() {
    String huge = "9".repeat(38);
    return Stream.of(
        "TINYINT: -128 127 5 NULL",
        "INTEGER: 3 3 3",
        "INTEGER: NULL",
        "INTEGER:",
        "BIGINT: 9007199254740993 9007199254740993 9007199254740995",
        "HUGEINT: " + huge + " " + huge,
        "DECIMAL(4,2): 0.07 0.07 0.07",
        "DECIMAL(18,2): -0.01 -9999999999999999.99",
        "DECIMAL(18,2): 9999999999999999.99 9999999999999999.99",
        "DECIMAL(20,0): 99999999999999999999 99999999999999999999",
        "DECIMAL(38,0): " + huge + " " + huge + " -" + huge,
        "FLOAT: 0.1 0.1 0.1",
        "DOUBLE: 0.1 0.1 0.1",
        "DOUBLE: -0.7",
        "DOUBLE: 4.9e-324 4.9e-324 0",
        "DOUBLE: 1.7e308 1.7e308",
        "DOUBLE: -1e200 1e200 NULL",
        "DOUBLE: 1 Infinity 0",
        "DOUBLE: Infinity -Infinity",
        "DOUBLE: 1 NaN");
  }

  @ParameterizedTest
  @MethodSource("groups")
  void resultsLieInTheirSetsAndErrorsAreForeseen(String group) throws SQLException {
    String type = group.substring(0, group.indexOf(':'));
    List<String> cells =
        Lists.filter(
            List.of(group.substring(type.length() + 1).split(" ")), cell -> !cell.isEmpty());
    List<String> rows = new ArrayList<>();
    for (String cell : cells) {
      rows.add(
          "("
              + (cell.equals("NULL") ? cell : "'" + cell + "'")
              + "::"
              + type
              + ", "
              + rows.size()
              + ")");
    }
    String from =
        rows.isEmpty()
            ? " FROM (SELECT 1 AS x, 1 AS i WHERE FALSE)"
            : " FROM (VALUES " + String.join(", ", rows) + ") t(x, i)";
    boolean finite = !group.contains("Infinity") && !group.contains("NaN");
    List<String> calls =
        Lists.concat(
            Lists.filter(AGGREGATES, call -> !call.startsWith("bit_") || type.contains("INT")),
            Lists.map(WINDOWS, call -> call + " OVER (ORDER BY i)"));
    try (Connection connection = DuckDb.open(Map.of("threads", "1"))) {
      for (String call : calls) {
        check(connection, "SELECT " + call + from, finite, group.contains("NaN"));
      }
    }
  }

  private static void check(Connection connection, String query, boolean finite, boolean hasNan) {
    Pipeline pipeline = new Pipeline();
    Rel plan = pipeline.query(query);
    Facts facts = new Facts(pipeline);
    ValueSet expected = facts.of(plan).values(plan.columns().get(0));
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      while (result.next()) {
        Literal value = literal(expected.type(), result);
        ValueSet found = ValueSet.of(value);
        boolean raises =
            (finite && !found.isFinite())
                || (!hasNan && found.mayBe(ValueSet.Special.NAN))
                || !ValueSet.any(expected.type()).contains(value)
                || found.isEmpty();
        assertThat(raises ? fault(plan, facts).isPresent() : expected.contains(value))
            .as("%s gave %s, against %s", query, value, expected)
            .isTrue();
      }
    } catch (SQLException e) {
      assertThat(fault(plan, facts)).as("%s raised %s", query, e.getMessage()).isPresent();
    }
  }

  private static Literal literal(Type type, ResultSet result) throws SQLException {
    Object value = result.getObject(1);
    if (value instanceof Number) {
      return new Literal(
          type,
          type.isFloating() ? ((Number) value).doubleValue() : new BigDecimal(value.toString()));
    }
    return new Literal(type, value);
  }

  private static Optional<FaultKind> fault(Rel plan, Facts facts) {
    for (Rel node : Plans.nodes(plan)) {
      if (node instanceof Aggregate) {
        return facts.possibleFault(node, ((Aggregate) node).aggregates().get(0));
      }
      if (node instanceof Window) {
        return facts.possibleFault(node, ((Window) node).calls().get(0).call());
      }
    }
    return Optional.empty();
  }

  private final Pipeline data =
      new Pipeline(
          "t(b BIGINT, h HUGEINT, m DECIMAL(18,2), w DECIMAL(38,2), d DOUBLE, r DOUBLE NOT NULL, i INT,"
              + " day DATE); r BETWEEN 0 AND 100",
          "few(r DOUBLE NOT NULL, p DOUBLE NOT NULL, i INT NOT NULL); r BETWEEN 0 AND 100;"
              + " p BETWEEN 0 AND 0.1; i BETWEEN 1 AND 5; max_rows(1000)");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sum(b)",
        "sum(m)",
        "avg(b)",
        "sum(r)",
        "avg(r)",
        "stddev(r)",
        "median(r)",
        "max(d)",
        "ntile(4) OVER ()",
        "lag(b, 2) OVER ()",
        "count(*) OVER (ROWS 3 PRECEDING)",
        "count(*) OVER (ORDER BY day RANGE INTERVAL 7 DAY PRECEDING)"
      })
  void cannotRaise(String call) {
    assertThat(fault(data.query("SELECT " + call + " FROM t"), new Facts(data))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sum(h)",
        "sum(w)",
        "avg(h)",
        "sum(d)",
        "avg(d)",
        "var_pop(d)",
        "product(r)",
        "corr(r, r)",
        "ntile(i) OVER ()",
        "count(*) OVER (ORDER BY b GROUPS i PRECEDING)",
        "count(*) OVER (ORDER BY i RANGE 1 PRECEDING)"
      })
  void canRaise(String call) {
    assertThat(fault(data.query("SELECT " + call + " FROM t"), new Facts(data))).isPresent();
  }

  @Test
  void meansStayWithinBoundsThatRoundingKeeps() {
    data.check(
        "SELECT avg(r) AS r, avg(p) AS p, avg(i) AS n, median(r) AS mid, sum(r) AS total FROM few GROUP BY i",
        "+r BETWEEN 0 AND 100",
        "+n BETWEEN 1 AND 5",
        "+mid BETWEEN 0 AND 100",
        "+total <= 100000",
        "+p <= 0.1000001",
        "-p <= 0.1");
  }

  @Test
  void orderSensitivity() {
    Map<OrderSensitivity, String> calls =
        Map.of(
            OrderSensitivity.NONE, "count(d), sum(m), avg(b), max(day), median(i)",
            OrderSensitivity.ROUNDING, "sum(d), avg(d), stddev(i), product(d)",
            OrderSensitivity.SIGN_OF_ZERO, "min(d), quantile_disc(d, 0.5)",
            OrderSensitivity.TIES, "first(i), any_value(i), arg_min(i, b), list(i), mode(i)",
            OrderSensitivity.ALWAYS, "reservoir_quantile(i, 0.5), entropy(i)");
    calls.forEach(
        (expected, list) -> {
          Aggregate node = (Aggregate) Plans.nodes(data.query("SELECT " + list + " FROM t")).get(1);
          assertThat(node.aggregates())
              .allMatch(call -> AggregateCatalogue.rule(call).orderSensitivity() == expected);
        });
  }
}
