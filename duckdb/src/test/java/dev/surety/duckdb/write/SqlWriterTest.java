package dev.surety.duckdb.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Case;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.core.plan.Union;
import dev.surety.core.plan.Values;
import dev.surety.sql.write.Input;
import dev.surety.sql.write.SqlWriter;
import dev.surety.sql.write.WrittenSql;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The shape of written SQL, pipelines of models, and plans that no SQL text gives. */
class SqlWriterTest {
  private static final SqlWriter WRITER = SqlWriter.duckDb();
  private static final Database DATABASE =
      new Database(
          "CREATE TABLE t AS SELECT range::INT AS id, range::VARCHAR AS s FROM range(1, 4);"
              + "CREATE TABLE u AS SELECT 2 AS id");

  @AfterAll
  static void close() throws SQLException {
    DATABASE.close();
  }

  @Test
  void mergesClausesIntoOneSelect() {
    String sql =
        "SELECT s, sum(t.id) AS total FROM t JOIN u ON t.id = u.id WHERE t.id > 0 AND s <> ''"
            + " GROUP BY s HAVING count(*) < 9 ORDER BY total DESC LIMIT 5";
    assertThat(DATABASE.write(sql).script())
        .isEqualTo(
            String.join(
                "\n",
                "SELECT \"t\".\"s\", sum(\"t\".\"id\") AS \"total\"",
                "FROM \"t\"",
                "JOIN \"u\" ON \"t\".\"id\" = \"u\".\"id\"",
                "WHERE \"t\".\"id\" > 0",
                "  AND \"t\".\"s\" <> ''",
                "GROUP BY \"t\".\"s\"",
                "HAVING count(*) < 9",
                "ORDER BY 2 DESC",
                "LIMIT 5;\n"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT CAST(s AS INT) FROM t WHERE id > 1",
        "SELECT * FROM (SELECT CAST(s AS INT) y FROM t) WHERE y > 1",
        "SELECT * FROM (SELECT id, CAST(s AS INT) y FROM t WHERE id > 1) WHERE id < 3",
        "SELECT * FROM (SELECT TRY_CAST(s AS INT) y FROM t WHERE id > 1) WHERE y < 3",
        "SELECT * FROM (SELECT id / 2 y FROM t WHERE id > 1) WHERE y < 3",
        "SELECT * FROM (SELECT sum(id) * 2 y FROM t WHERE id > 1 GROUP BY s) WHERE y < 3",
        "SELECT id FROM t WHERE id > (SELECT 2 * sum(u.id) FROM u WHERE u.id = t.id)",
        "SELECT id FROM t WHERE id = 1 OR (id IS NULL AND s IS NULL) EXCEPT SELECT id FROM u",
        "SELECT CAST(s AS INT) IN (1, 2, 3, 4, 5), coalesce(id, CAST(id + 1 AS TINYINT)) FROM t"
      })
  void enforcesNoGuardThatNothingThreatens(String sql) {
    WrittenSql written = DATABASE.write(sql);
    assertThat(written.sql()).doesNotContain("OFFSET", "least");
    assertThat(written.settings()).isEmpty();
  }

  @Test
  void listsOnlyTheColumnsThatAreRead() {
    String sql =
        "SELECT a + b FROM (SELECT *, rank() OVER (ORDER BY id) a, count(*) OVER () b FROM t) WHERE a > 1";
    assertThat(DATABASE.write(sql).sql()).doesNotContain("\"s\"").containsOnlyOnce("FROM (");
  }

  @Test
  void believesTheCallerOnWhatCanRaise() {
    Rel plan = DATABASE.plan("FROM (SELECT CAST(s AS INT) y FROM t WHERE id > 1) WHERE y < 3");
    assertThat(WRITER.query(plan).sql()).contains("OFFSET 0");
    assertThat(WRITER.withCanRaise(expr -> false).query(plan).sql()).doesNotContain("OFFSET");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id, random() AS x FROM t",
        "SELECT id, s AS x FROM t LIMIT 2",
        "SELECT id, row_number() OVER () AS x FROM t",
        "SELECT id, sum(id / 3) AS x FROM t GROUP BY id",
        "SELECT id, first(s) AS x FROM t GROUP BY id"
      })
  void computesOnceWhatCouldDifferBetweenReaders(String model) throws SQLException {
    WrittenSql written =
        DATABASE.write(List.of(model, "FROM m1", "FROM (FROM m2 EXCEPT ALL FROM m2) LIMIT 9"));
    assertThat(written.sql()).contains("\"m2\" AS MATERIALIZED");
    assertThat(DATABASE.run(written).rows()).isEmpty();
  }

  @Test
  void leavesItToDuckDbWhetherToShareWhatCannotDiffer() {
    WrittenSql written = DATABASE.write(List.of("SELECT max(id) FROM t", "FROM m1 a, m1 b"));
    assertThat(written.sql()).doesNotContain("MATERIALIZED").containsOnlyOnce("max(\"t\"");
  }

  @Test
  void volatileValueIsTheSameWhereverItIsRead() throws SQLException {
    String sql =
        "SELECT DISTINCT a = b AND a = c FROM (SELECT r AS a, r AS b, max(r) OVER (PARTITION BY r) c"
            + " FROM (SELECT random() AS r FROM range(100)) WHERE r < 0.9 ORDER BY r)";
    assertThat(DATABASE.run(DATABASE.write(sql)).rows()).containsExactly("true");
  }

  @Test
  void callsOfOneWindowSeeOneOrder() throws SQLException {
    String sql =
        "SELECT DISTINCT row_number() OVER w = count(*) OVER w FROM range(3000)"
            + " WINDOW w AS (ORDER BY range % 2 ROWS UNBOUNDED PRECEDING)";
    assertThat(DATABASE.run(DATABASE.write(sql)).rows()).containsExactly("true");
  }

  @Test
  void keepsTheOrderUnderAProjectionThatFollowsALimit() throws SQLException {
    String sql =
        "SELECT id * 10, id IN (SELECT id FROM u) FROM (FROM t ORDER BY s || 'x' DESC LIMIT 2)";
    assertThat(DATABASE.run(DATABASE.write(sql)).rows()).containsExactly("30|false", "20|true");
  }

  @Test
  void chainOfAThousandModelsRunsInStages() throws SQLException {
    WrittenSql written =
        chain(
            1000,
            table -> {
              Scan scan = Scan.of(table);
              Column n = scan.columns().get(0);
              Rel kept = new Filter(scan, Exprs.compare(">=", n, number(0)));
              return project(kept, Call.of("+", Type.INTEGER, n, number(1)));
            });
    assertThat(written.stages()).hasSizeBetween(2, 50);
    assertThat(DATABASE.run(written).rows()).containsExactly("1000");
    assertThat(DATABASE.run("FROM duckdb_tables() WHERE temporary").rows()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {30, 100})
  void modelsThatEachReadTheLastTwiceAreWrittenOnce(int count) throws SQLException {
    WrittenSql written =
        chain(
            count,
            table -> {
              Rel pairs = Join.of(Join.Kind.INNER, Scan.of(table), Scan.of(table), Literal.TRUE);
              return project(pairs, Call.of("+", Type.INTEGER, pairs.columns().get(1), number(1)));
            });
    assertThat(DATABASE.run(written).rows()).containsExactly(Integer.toString(count));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "m1 FULL JOIN u USING (id)",
        "(FROM m1 USING SAMPLE 9 ROWS)",
        "m1 SEMI JOIN m1 b USING (id)",
        "(FROM m1 WHERE id <> t.id) a SEMI JOIN m1 USING (id)"
      })
  void correlatedSubqueryCanReadAModelAsItCouldATable(String from) throws SQLException {
    String sql = "SELECT (SELECT count(*) FROM " + from + " WHERE id < t.id) FROM t ORDER BY id";
    assertThat(DATABASE.run(DATABASE.write(List.of("FROM t", sql))).rows())
        .containsExactly("0", "1", "2");
  }

  @Test
  void queryThatReadsAThousandModelsRuns() throws SQLException {
    Map<Table, Input> models = new HashMap<>();
    for (int i = 0; i < 1000; i++) {
      Rel plan = project(Values.oneRow(), number(i));
      models.put(new Table("m" + i, plan.columns()), Input.model(plan));
    }
    Rel all =
        new Union(List.of(new Column("n", Type.INTEGER)), Lists.map(models.keySet(), Scan::of));
    assertThat(DATABASE.run(WRITER.query(all, models::get)).rows())
        .hasSize(1000)
        .doesNotHaveDuplicates();
  }

  @Test
  void modelDoesNotHideAStoredTableOfItsName() throws SQLException {
    Table stored = new Table("stored", List.of(new Column("id", Type.INTEGER)));
    Rel seven = project(Values.oneRow(), number(7));
    Table model = new Table("U", seven.columns());
    Rel plan =
        new Union(
            List.of(stored.columns().get(0).fresh()), List.of(Scan.of(model), Scan.of(stored)));
    WrittenSql written =
        WRITER.query(plan, table -> table == model ? Input.model(seven) : Input.relation("u"));
    assertThat(DATABASE.run(written).sortedRows()).containsExactly("2", "7");
  }

  @Test
  void refusesAModelThatReadsItself() {
    Rel plan = Scan.of(new Table("loop", List.of(new Column("id", Type.INTEGER))));
    assertThatThrownBy(() -> WRITER.query(plan, table -> Input.model(plan)))
        .hasMessage("loop reads itself");
  }

  @ParameterizedTest
  @EnumSource(names = {"INNER", "LEFT", "SEMI", "ANTI"})
  void anyJoinButAFullOneCanBeLateral(Join.Kind kind) throws SQLException {
    Rel left = DATABASE.plan("SELECT id FROM t");
    Column id = left.columns().get(0);
    Rel right = project(Values.oneRow(), Call.of("*", Type.INTEGER, id, id));
    Expr sum = Call.of("+", Type.INTEGER, id, right.columns().get(0));
    Rel join = Join.of(kind, left, right, Exprs.compare(">", sum, number(2)));
    Map<Join.Kind, List<String>> expected =
        Map.of(
            Join.Kind.INNER, List.of("2|4", "3|9"),
            Join.Kind.LEFT, List.of("1|null", "2|4", "3|9"),
            Join.Kind.SEMI, List.of("2", "3"),
            Join.Kind.ANTI, List.of("1"));
    assertThat(DATABASE.run(WRITER.query(join)).sortedRows()).isEqualTo(expected.get(kind));
  }

  @Test
  void errorRaisesOnlyOnTheRowsThatReachIt() throws SQLException {
    Rel rows = DATABASE.plan("SELECT id FROM t");
    Column id = rows.columns().get(0);
    Expr error = Call.of("error", Type.INTEGER, Literal.of("it's two"));
    Expr checked = Case.of(Exprs.compare("=", id, number(2)), error, id);
    Rel guarded = project(new Filter(rows, Exprs.compare("<>", id, number(2))), checked);
    assertThat(DATABASE.run(WRITER.query(guarded)).rows()).containsExactly("1", "3");
    assertThatThrownBy(() -> DATABASE.run(WRITER.query(project(rows, checked))))
        .hasMessageContaining("it's two");
  }

  @Test
  void sessionRestoresSettingsThoughTheQueryRaises() throws SQLException {
    String settings = "SELECT current_setting('disabled_optimizers'), current_setting('TimeZone')";
    Rel plan =
        DATABASE.plan(
            "SELECT CASE WHEN id > 1 THEN CAST(s || 'x' AS INT) IN (1, 2) END, current_date FROM t");
    WrittenSql written = WRITER.withTimeZone("Asia/Tokyo").query(plan);
    assertThat(written.settings())
        .isEqualTo(Map.of("TimeZone", "Asia/Tokyo", "disabled_optimizers", "in_clause"));
    assertThatThrownBy(() -> DATABASE.run(written)).hasMessageContaining("2x");
    assertThat(DATABASE.run(settings).rows()).containsExactly("|UTC");
  }

  /** The last of some models, each made from the table of the one before, starting from a zero. */
  private static WrittenSql chain(int count, Function<Table, Rel> next) {
    Map<Table, Input> models = new HashMap<>();
    Rel plan = project(Values.oneRow(), number(0));
    for (int i = 0; i < count; i++) {
      Table table = new Table("m" + i, plan.columns());
      models.put(table, Input.model(plan));
      plan = next.apply(table);
    }
    return WRITER.query(plan, models::get);
  }

  private static Rel project(Rel input, Expr value) {
    return new Project(input, List.of(Assignment.named("n", value)));
  }

  private static Literal number(int value) {
    return Literal.of(Type.INTEGER, value);
  }
}
