package dev.surety.duckdb.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.surety.core.contract.RowCondition;
import dev.surety.core.contract.Unsupported;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Case;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Interval;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Sort;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.duckdb.Sql;
import dev.surety.sql.bind.Builtins;
import dev.surety.sql.bind.Environment;
import dev.surety.sql.bind.Oracle;
import dev.surety.sql.bind.ParsedQuery;
import dev.surety.sql.bind.SqlReader;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The entry points of the reader, and the shapes of the plans that it makes. */
class SqlReaderTest {
  private static final SqlReader READER = Sql.READER;
  private static final Sql SQL =
      Sql.tables("t(id BIGINT, a INT, tiny TINYINT, s VARCHAR, d DECIMAL(9,2), tz TIMESTAMPTZ)");
  private static final Table T = SQL.table("t");
  private static final Table NAMES =
      new Table(
          "names",
          List.of(
              new Column("id", Type.INTEGER),
              new Column("name", Type.named("VARCHAR COLLATE nocase"))));

  @Test
  void listsTablesAndFilesButNotCtes() {
    String sql =
        "WITH é AS (FROM raw.a), b AS (FROM b, é), idle AS (FROM z) "
            + "SELECT (FROM c) FROM b, 'x.csv', read_parquet('y.parquet'), range(3)";
    List<ParsedQuery.Reference> references = READER.parse(sql).references();
    assertThat(references)
        .extracting(
            each ->
                each.name()
                    + " "
                    + each.isFile()
                    + " "
                    + sql.substring(each.position(), each.position() + 2))
        .containsExactly(
            "raw.a false ra", "b false b,", "c false c)", "x.csv true 'x", "y.parquet true re");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT orders.id FROM 'data/orders.csv'",
        "SELECT id FROM './data/orders.csv' o",
        "SELECT id FROM read_csv('data/orders.csv')"
      })
  void aDeclaredFileIsItsTable(String sql) {
    Environment environment = SQL.environment().withFile("data/orders.csv", T);
    ParsedQuery query = READER.parse(sql);
    assertThat(Plans.tables(READER.bind(query, environment))).containsExactly(T);
    assertThat(spell(READER.describe(query, environment))).isEqualTo("[id BIGINT]");
  }

  @Test
  void describesAnUnsupportedQueryWithItsFilesAndParameters() {
    Environment environment =
        SQL.environment().withFile("t.csv", T).withParam("step", Literal.of(Type.BIGINT, 1));
    ParsedQuery query =
        READER.parse(
            "; SELECT id, id, tiny + $step AS next FROM read_csv('t.csv', header = true) LIMIT 5%;");
    assertThat(
            catchThrowableOfType(() -> READER.bind(query, environment), PlanException.class).code())
        .isEqualTo(PlanException.UNSUPPORTED);
    assertThat(spell(READER.describe(query, environment)))
        .isEqualTo("[id BIGINT, id_1 BIGINT, next TINYINT]");
  }

  @Test
  void parametersAreLiterals() {
    Environment environment =
        SQL.environment()
            .withParam("Least", Literal.of(Type.BIGINT, 5))
            .withParam("text", Literal.of("'; DROP"));
    assertThat(READER.expression("tiny > $least", T, environment).operands().get(1))
        .isEqualTo(Literal.of(Type.TINYINT, 5));
    assertThat(READER.expression("$text", T, environment)).isEqualTo(Literal.of("'; DROP"));
    Rel plan = READER.bind(READER.parse("FROM t LIMIT $least"), environment);
    assertThat(((Sort) plan).limit()).isEqualTo(5);
  }

  @Test
  void timestampsAreReadInTheEnvironmentsZone() {
    String text = "TIMESTAMPTZ '1970-01-01 01:00:00'";
    assertThat(READER.expression(text, T, SQL.environment().withZone("Europe/Paris")))
        .isEqualTo(Literal.of(Type.timestampTz("Europe/Paris"), 0));
    assertThat(SQL.expression("t", text)).isEqualTo(Literal.of(Type.TIMESTAMPTZ, 3_600_000_000L));
  }

  @Test
  void implicitCastsAreNodesAtTheirOperator() {
    Expr test = SQL.expression("t", "'é😀' <> s AND s = a").operands().get(1);
    Cast cast = (Cast) test.operands().get(0);
    assertThat(cast.implicit()).isTrue();
    assertThat(cast.type()).isEqualTo(Type.INTEGER);
    assertThat(List.of(cast.position(), test.position()))
        .containsOnly("'é😀' <> s AND s ".length());
  }

  @Test
  void foldsOnlyWhatCannotRaise() {
    assertThat(SQL.expression("t", "INTERVAL 2 WEEK"))
        .isEqualTo(new Literal(Type.INTERVAL, new Interval(0, 14, 0)));
    assertThat(SQL.expression("t", "'1.255'::DECIMAL(4,2)"))
        .isEqualTo(Literal.of(Type.decimal(4, 2), new BigDecimal("1.26")));
    assertThat(SQL.expression("t", "300::TINYINT")).isInstanceOf(Cast.class);
    assertThat(SQL.expression("t", "DATE '2023-02-29'")).isInstanceOf(Cast.class);
    assertThat(SQL.expression("t", "to_years(2000000000)")).isInstanceOf(Call.class);
    assertThat(SQL.expression("t", "1 / 0")).isInstanceOf(Call.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a + 1 // 0",
        "abs(1 // 0)",
        "id // 0 + NULL",
        "nullif(NULL, a // 0)",
        "(1 // 0) || s"
      })
  void aNullResultKeepsTheFaultsOfItsOperands(String text) {
    assertThat(SQL.expression("t", text).toString()).contains("// 0");
  }

  @Test
  void decimalsAreWidenedOnlyWhereThatCanFail() {
    assertThat(SQL.expression("t", "d + d").operands()).allMatch(Column.class::isInstance);
    assertThat(SQL.expression("t", "id::HUGEINT + d").operands().get(0).type())
        .isEqualTo(Type.decimal(38, 2));
  }

  @Test
  void nullIfIsACallUnlessItsValueIsCast() {
    assertThat(SQL.expression("t", "nullif(d, 0)")).matches(expr -> Exprs.isCall(expr, "nullif"));
    assertThat(SQL.expression("t", "nullif(a, 0.5)")).isInstanceOf(Case.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "WITH c AS (FROM t) FROM c | Scan Project Project",
        "WITH c AS (FROM t) FROM c, c e | Scan Project CteScan CteScan Join Project Project",
        "SELECT a + 1 AS p, p + p AS q FROM t | Scan Project Project",
        "SELECT id FROM t ORDER BY a | Scan Project Sort Project",
        "SELECT rank() OVER w AS p, sum(a) OVER w AS q FROM t WINDOW w AS (ORDER BY a) QUALIFY p = 1 | Scan Window Filter Project",
        "SELECT DISTINCT ON (a) a FROM t | Scan Project Window Filter Project"
      })
  void planHasItsShape(String sql, String shape) {
    assertThat(Plans.nodes(SQL.query(sql)))
        .extracting(node -> node.getClass().getSimpleName())
        .containsExactly(shape.split(" "));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id FROM names WHERE name = 'a'",
        "SELECT name || '' FROM names",
        "SELECT name::VARCHAR FROM names",
        "SELECT DISTINCT name FROM names",
        "SELECT id FROM names ORDER BY name LIMIT 1",
        "SELECT count(DISTINCT name) FROM names",
        "SELECT rank() OVER (ORDER BY name) FROM names",
        "SELECT name FROM names EXCEPT ALL SELECT name FROM names",
        "SELECT name FROM names UNION ALL SELECT s FROM t",
        "SELECT a.id FROM names a JOIN names b USING (name)"
      })
  void collatedTextIsNeverComputedWith(String sql) {
    assertThat(catchThrowableOfType(() -> SQL.with(NAMES).query(sql), PlanException.class).code())
        .isEqualTo(PlanException.UNSUPPORTED);
  }

  @Test
  void collatedTextPassesThrough() {
    Sql sql = SQL.with(NAMES);
    String query = "SELECT name FROM names WHERE id > 0 AND name IS NOT NULL";
    assertThat(spell(sql.query(query).columns())).isEqualTo("[name VARCHAR COLLATE nocase]");
    assertThat(spell(READER.describe(READER.parse(query), sql.environment()))).contains("COLLATE");
    assertThat(sql.clause(NAMES, "unique(name)")).isInstanceOf(Unsupported.class);
    assertThat(sql.clause(NAMES, "not_null(name)")).isInstanceOf(RowCondition.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "int | INTEGER",
        "text | VARCHAR",
        "numeric(9, 2) | DECIMAL(9,2)",
        "double precision -- wide | DOUBLE",
        "timestamptz | TIMESTAMP WITH TIME ZONE",
        "struct(a int8, b text[]) | STRUCT(a BIGINT, b VARCHAR[])"
      })
  void readsTypeNames(String text, String name) {
    assertThat(READER.type(text)).isEqualTo(Type.named(name));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "whole",
        "DECIMAL(99,2)",
        "INT)) AS a, ((1",
        "INT)); SELECT ((1",
        "INT, 1",
        "VARCHAR COLLATE nocase",
        "\"NULL\""
      })
  void refusesWhatIsNoType(String text) {
    assertThatThrownBy(() -> READER.type(text)).isInstanceOf(PlanException.class);
  }

  @Test
  void knowsEachKindOfBuiltin() throws Exception {
    try (Oracle oracle = new DuckDbOracle()) {
      for (List<String> row :
          oracle.ask(
              List.of(),
              "SELECT lower(function_name), bool_or(function_type = 'aggregate'), "
                  + "bool_and(function_type LIKE '%macro') AND bool_or(function_type = 'macro'), count_if(stability = 'VOLATILE') > 0, "
                  + "count_if(parameter_types::VARCHAR LIKE '%LAMBDA%') > 0 "
                  + "FROM duckdb_functions() GROUP BY 1")) {
        String name = row.get(0);
        assertThat(
                List.of(
                    Builtins.isAggregate(name),
                    Builtins.isMacro(name),
                    Builtins.isVolatile(name),
                    Builtins.takesLambda(name)))
            .as(name)
            .isEqualTo(Lists.map(row.subList(1, 5), Boolean::parseBoolean));
      }
    }
  }

  @Test
  void servesManyThreads() {
    assertThat(
            IntStream.range(0, 64)
                .parallel()
                .mapToObj(
                    i -> SQL.query("SELECT round(d, " + i % 3 + ")::VARCHAR || " + i + " FROM t"))
                .map(plan -> plan.columns().get(0).type()))
        .containsOnly(Type.VARCHAR);
  }

  private static String spell(List<Column> columns) {
    return Lists.map(columns, column -> column.name() + " " + column.type()).toString();
  }
}
