package dev.surety.internal.dsl;

import static dev.surety.dsl.Functions.aggregate;
import static dev.surety.dsl.Functions.anyOf;
import static dev.surety.dsl.Functions.avg;
import static dev.surety.dsl.Functions.call;
import static dev.surety.dsl.Functions.col;
import static dev.surety.dsl.Functions.count;
import static dev.surety.dsl.Functions.exists;
import static dev.surety.dsl.Functions.grouping;
import static dev.surety.dsl.Functions.lit;
import static dev.surety.dsl.Functions.max;
import static dev.surety.dsl.Functions.min;
import static dev.surety.dsl.Functions.not;
import static dev.surety.dsl.Functions.param;
import static dev.surety.dsl.Functions.scalar;
import static dev.surety.dsl.Functions.stringAgg;
import static dev.surety.dsl.Functions.sum;
import static dev.surety.dsl.Window.allRows;
import static dev.surety.internal.dsl.Tables.ODD;
import static dev.surety.internal.dsl.Tables.T;
import static dev.surety.internal.dsl.Tables.U;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Scan;
import dev.surety.dsl.Expression;
import dev.surety.dsl.Frame;
import dev.surety.sql.write.SqlWriter;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each step gives the names, types and rows that DuckDB gives for its SQL. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FrameTest {
  private final Tables tables = new Tables();

  FrameTest() throws SQLException {}

  @AfterAll
  void close() throws SQLException {
    tables.close();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource({"columns", "joins", "groups", "sets", "subqueries"})
  void givesTheRowsOfItsSql(String sql, Frame frame) throws SQLException {
    // The outer SELECT numbers the names that repeat.
    List<String> expected = tables.run("SELECT * FROM (" + sql + ")");

    assertThat(expected).hasSizeGreaterThan(1);
    assertThat(tables.run(frame)).containsExactlyInAnyOrderElementsOf(expected);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("orders")
  void givesThemInItsOrder(String sql, Frame frame) throws SQLException {
    assertThat(tables.run(frame)).isEqualTo(tables.run(sql));
  }

  static Stream<Arguments> columns() {
    return Stream.of(
        arguments("FROM t", T),
        arguments("SELECT s, id FROM t", T.select("S", "id")),
        arguments(
            "SELECT id, id, n + 1 AS \"n + 1\" FROM t",
            T.select(col("id"), col("id"), col("n").plus(1))),
        arguments(
            "SELECT * REPLACE (n + 1 AS n), n AS was FROM t",
            T.mutate(col("n").plus(1).as("n"), col("n").as("was"))),
        arguments("SELECT * RENAME (n AS m) FROM t", T.rename("n", "m")),
        arguments("SELECT * RENAME (n AS \"N\") FROM t", T.rename("n", "N")),
        arguments("SELECT * EXCLUDE (n, s) FROM t", T.drop("n", "s")),
        arguments(
            "FROM t WHERE n >= 7 AND k = 1",
            T.filter(col("n").ge(param("least"))).filter(col("k").eq(1))),
        arguments("SELECT DISTINCT k, n FROM t", T.select("k", "n").distinct()),
        arguments("SELECT id FROM t", T.pipe(frame -> frame.select("id"))),
        arguments(
            "SELECT unnest([id, k]) AS e FROM t",
            T.select(call("unnest", call("list_value", col("id"), col("k"))).as("e"))),
        arguments(
            "SELECT \"a.b\", \"x\"\"; --\" AS \"'\", \"select\" FROM odd",
            ODD.select(ODD.col("a.b"), col("x\"; --").as("'"), col("select"))));
  }

  static Stream<Arguments> joins() {
    Expression on = T.col("k").eq(U.col("k"));
    Expression latest = on.and(T.col("d").ge(U.col("d")));
    Frame dated = T.filter(col("d").isNotNull());
    Frame pairs = T.join(U, on);
    Frame merged = T.fullJoin(U, "k");
    return Stream.of(
        arguments("FROM t JOIN u ON t.k = u.k", pairs),
        arguments("FROM t LEFT JOIN u ON t.k = u.k", T.leftJoin(U, on)),
        arguments("FROM t RIGHT JOIN u ON t.k = u.k", T.rightJoin(U, on)),
        arguments("FROM t FULL JOIN u ON t.k = u.k", T.fullJoin(U, on)),
        arguments("FROM t SEMI JOIN u ON t.k = u.k", T.semiJoin(U, on)),
        arguments("FROM t ANTI JOIN u ON t.k = u.k", T.antiJoin(U, on)),
        arguments("FROM t, u", T.crossJoin(U)),
        arguments("FROM t JOIN u USING (k, id)", T.join(U, "k", "id")),
        arguments("FROM t LEFT JOIN u USING (k)", T.leftJoin(U, "k")),
        arguments("FROM t RIGHT JOIN u USING (k)", T.rightJoin(U, "k")),
        arguments("FROM t FULL JOIN u USING (k)", merged),
        arguments("FROM t SEMI JOIN u USING (k)", T.semiJoin(U, "k")),
        arguments("FROM t ANTI JOIN u USING (k)", T.antiJoin(U, "k")),
        arguments(
            "FROM (FROM t WHERE d NOTNULL) t ASOF JOIN u ON t.k = u.k AND t.d >= u.d",
            dated.asOfJoin(U, latest)),
        arguments("FROM t ASOF LEFT JOIN u ON t.k = u.k AND t.d >= u.d", T.leftAsOfJoin(U, latest)),
        arguments("FROM t ASOF JOIN u USING (k, d)", T.asOfJoin(U, "k", "d")),
        arguments("FROM t ASOF LEFT JOIN u USING (k, d)", T.leftAsOfJoin(U, "k", "d")),
        arguments(
            "FROM u a ASOF JOIN u b ON a.d > b.d",
            U.as("a").asOfJoin(U.as("b"), col("a", "d").gt(col("b", "d")))),
        arguments("FROM t a JOIN t b USING (id)", T.join(T, "id")),
        arguments(
            "FROM t LEFT JOIN (FROM u WHERE id > 1) u ON t.k = u.k",
            T.leftJoin(U.filter(col("id").gt(1)), on)),
        arguments(
            "SELECT * EXCLUDE (u.k, t.d) FROM t JOIN u ON t.k = u.k",
            pairs.drop(U.col("k"), T.col("d")).rename("d_1", "d")),
        arguments(
            "SELECT u.id, t.id AS own FROM t JOIN u ON t.k = u.k",
            pairs
                .rename(T.col("id"), "own")
                .mutate(lit(1).as("one"))
                .select(U.col("id").as("id"), T.col("id").as("own"))),
        arguments(
            "SELECT * REPLACE (k + 1 AS k) FROM t FULL JOIN u USING (k)",
            merged.mutate(col("k").plus(1).as("k"))),
        arguments(
            "SELECT k, t.k AS own FROM t FULL JOIN u USING (k) UNION ALL SELECT k, u.k FROM t FULL JOIN u USING (k)",
            merged
                .select(col("k"), T.col("k").as("own"))
                .unionAll(merged.select(col("k"), U.col("k")))));
  }

  static Stream<Arguments> groups() {
    return Stream.of(
        arguments(
            "SELECT k, count(*) AS c, sum(p), avg(n), min(s), max(d), count(p) FROM t GROUP BY k",
            T.groupBy("k")
                .agg(count().as("c"), sum("p"), avg("n"), min("s"), max("d"), count("p"))),
        arguments("SELECT sum(n) FROM t WHERE false", T.filter(lit(false)).agg(sum("n"))),
        arguments(
            "SELECT k + 1 AS k, (k + 1) * sum(n) AS v FROM t GROUP BY t.k + 1",
            T.groupBy(col("k").plus(1).as("k")).agg(col("k").plus(1).times(sum("n")).as("v"))),
        arguments(
            "SELECT 2 AS two, sum(n) FROM t GROUP BY 1", T.groupBy(lit(2).as("two")).agg(sum("n"))),
        arguments(
            "SELECT count(DISTINCT n) FILTER (id > 1 AND k = 1) AS c, string_agg(s, '''' ORDER BY id DESC) AS j, median(x) FROM t",
            T.agg(
                count("n").distinct().filter(col("id").gt(1)).filter(col("k").eq(1)).as("c"),
                stringAgg(col("s"), "'").orderBy(col("id").desc()).as("j"),
                aggregate("median", col("x")))),
        arguments(
            "SELECT k, s, sum(n), grouping(k, s) AS g FROM t GROUP BY ROLLUP (k, s)",
            T.rollup("k", "s").agg(sum("n"), grouping(col("k"), col("s")).as("g"))),
        arguments(
            "SELECT k, s, sum(n) FROM t GROUP BY CUBE (k, s)", T.cube("k", "s").agg(sum("n"))),
        arguments(
            "SELECT k, sum(sum(n)) OVER () AS v FROM t GROUP BY k",
            T.groupBy("k").agg(sum(sum("n")).over(allRows()).as("v"))));
  }

  static Stream<Arguments> sets() {
    Frame left = T.select("k");
    Frame right = U.select("k");
    Frame none = U.select(lit(null).as("k"));
    return Stream.of(
        arguments("SELECT k FROM t UNION ALL SELECT k FROM u", left.unionAll(right)),
        arguments("SELECT k FROM t UNION SELECT k FROM u", left.union(right)),
        arguments("SELECT k FROM t INTERSECT SELECT k FROM u", left.intersect(right)),
        arguments("SELECT k FROM t INTERSECT ALL SELECT k FROM u", left.intersectAll(right)),
        arguments("SELECT k FROM t EXCEPT SELECT k FROM u", left.except(right)),
        arguments("SELECT k FROM t EXCEPT ALL SELECT k FROM u", left.exceptAll(right)),
        arguments("FROM t UNION ALL BY NAME FROM u", T.unionAllByName(U)),
        arguments(
            "SELECT k FROM t UNION SELECT k FROM u UNION ALL SELECT k FROM t",
            left.union(right).unionAll(left)),
        arguments(
            "SELECT k FROM t EXCEPT (SELECT k FROM t EXCEPT SELECT k FROM u)",
            left.except(left.except(right))),
        arguments(
            "SELECT NULL AS k FROM u UNION ALL SELECT NULL FROM u UNION ALL SELECT d FROM t",
            none.unionAll(none).unionAll(T.select("d"))));
  }

  static Stream<Arguments> subqueries() {
    Frame matches = U.filter(col("k").eq(T.outer("k")));
    Frame peers = T.filter(col("k").eq(T.outer("k")));
    Frame twoUp = T.as("v").filter(col("id").gt(U.outer("id")).and(col("n").eq(T.outer("n"))));
    Frame totals = T.groupBy("k").agg(sum("p").as("total"));
    return Stream.of(
        arguments(
            "FROM t WHERE x > (SELECT avg(x) FROM t)",
            T.filter(col("x").gt(scalar(T.agg(avg("x")))))),
        arguments(
            "SELECT (SELECT DISTINCT t.n FROM u) AS v FROM t",
            T.select(scalar(U.select(T.outer("n")).distinct()).as("v"))),
        arguments("FROM t WHERE k IN (SELECT k FROM u)", T.filter(col("k").in(U.select("k")))),
        arguments(
            "FROM t WHERE id NOT IN (SELECT id FROM u)", T.filter(col("id").notIn(U.select("id")))),
        arguments(
            "FROM t WHERE NOT EXISTS (FROM u WHERE u.k = t.k)", T.filter(not(exists(matches)))),
        arguments(
            "SELECT id, (SELECT max(p) FROM t v WHERE v.k = t.k) AS top FROM t",
            T.select(col("id"), scalar(peers.agg(max("p"))).as("top"))),
        arguments(
            "SELECT EXISTS (FROM u WHERE u.k = t.k) AS a, (SELECT count(*) FROM u WHERE u.k = t.k) AS b FROM t",
            T.select(exists(matches).as("a"), scalar(matches.agg(count())).as("b"))),
        arguments(
            "FROM t WHERE EXISTS (FROM u WHERE u.k = t.k AND EXISTS (FROM t v WHERE v.id > u.id AND v.n = t.n))",
            T.filter(exists(matches.filter(exists(twoUp))))),
        arguments(
            "SELECT k, (SELECT count(*) FROM u WHERE u.k = t.k) AS c FROM t GROUP BY k",
            T.groupBy("k").agg(scalar(matches.agg(count())).as("c"))),
        arguments(
            "WITH g AS (SELECT k, sum(p) AS total FROM t GROUP BY k) FROM g WHERE total = (SELECT max(total) FROM g)",
            totals.filter(col("total").eq(scalar(totals.agg(max("total")))))));
  }

  static Stream<Arguments> orders() {
    Frame down = T.orderBy(col("id").desc());
    return Stream.of(
        arguments("FROM t ORDER BY k, id", T.orderBy("k", "id")),
        arguments(
            "FROM t ORDER BY k DESC NULLS FIRST, -id",
            T.orderBy(col("k").desc().nullsFirst(), col("id").negate())),
        arguments(
            "FROM t ORDER BY k DESC, id LIMIT 5",
            T.orderBy(col("k").desc().nullsLast(), col("id").asc()).limit(5)),
        arguments("FROM t ORDER BY id DESC LIMIT 2 OFFSET 1", down.offset(1).limit(2)),
        arguments("FROM t ORDER BY id DESC LIMIT 2 OFFSET 1", down.limit(3).offset(1).limit(4)),
        arguments("FROM t LIMIT 0", down.limit(1).offset(2)),
        arguments("FROM t LIMIT 0", T.limit(0)),
        arguments(
            "SELECT s, 1 AS one FROM t ORDER BY id DESC LIMIT 2",
            down.select("s").as("v").mutate(lit(1).as("one")).limit(2)),
        arguments(
            "SELECT id, (SELECT sum(n) FROM t) AS v FROM t ORDER BY id DESC",
            down.select(col("id"), scalar(down.agg(sum("n"))).as("v"))),
        arguments(
            "FROM (FROM t ORDER BY id DESC LIMIT 3) WHERE k = 1 ORDER BY id",
            down.limit(3).filter(col("k").eq(1)).orderBy("id")),
        arguments(
            "SELECT label FROM t JOIN u USING (k) ORDER BY t.id, u.id DESC LIMIT 3",
            T.join(U, "k").orderBy(T.col("id"), U.col("id").desc()).select("label").limit(3)));
  }

  @Test
  void tellsItsColumns() {
    Frame frame = T.select(col("p").times(2).as("twice"), col("s"));

    assertThat(frame.typeOf("twice")).isEqualTo("DECIMAL(18,2)");
    assertThat(frame).hasToString("t(twice DECIMAL(18,2), s VARCHAR)");
  }

  @Test
  void sharesAFrameThatIsUsedTwice() {
    Frame frame = T.select("id");
    for (int i = 0; i < 50; i++) {
      frame = frame.join(frame, "id").select("id");
    }

    assertThat(Plans.nodes(FrameAccess.plan(frame).plan()))
        .filteredOn(Scan.class::isInstance)
        .hasSize(1);
  }

  @Test
  void takesLongLists() throws SQLException {
    List<Integer> numbers = IntStream.range(2, 2_000).boxed().collect(Collectors.toList());
    Frame frame = T.filter(col("id").in(numbers)).filter(anyOf(Lists.map(numbers, col("k")::eq)));

    assertThat(tables.run(frame))
        .containsExactlyInAnyOrderElementsOf(tables.run("FROM t WHERE k > 1"));
  }

  @Test
  void isSharedBetweenThreads() {
    Frame totals = T.groupBy("k").agg(sum("n").as("total"));
    Expression above = col("total").gt(scalar(totals.agg(avg("total"))));

    Set<String> written =
        IntStream.range(0, 200)
            .parallel()
            .mapToObj(unused -> FrameAccess.plan(totals.filter(above)).plan())
            .map(plan -> SqlWriter.duckDb().query(plan).sql())
            .collect(Collectors.toSet());

    assertThat(written).hasSize(1);
  }
}
