package dev.surety.duckdb.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Cte;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Type;
import dev.surety.core.refute.Outcome;
import dev.surety.core.refute.Replay;
import dev.surety.duckdb.Sql;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DuckDbReplayTest {
  private static final DuckDbReplay REPLAY = new DuckDbReplay();
  private static final Sql SQL = Sql.tables("t(s VARCHAR)");

  @AfterAll
  static void close() {
    REPLAY.close();
  }

  private static Outcome run(Rel plan, String text) {
    return REPLAY.prepare(plan).run(Map.of(SQL.table("t"), List.of(List.of(Literal.of(text)))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "null", "'); DROP TABLE t; --", "\"],[\"\\", "a\n\0b", "é😀"})
  void keepsTextAsItIs(String text) {
    assertThat(run(SQL.query("FROM t"), text).rows()).containsExactly(List.of(Optional.of(text)));
  }

  @Test
  void raisesInAColumnThatNothingReadsAndThenCarriesOn() {
    Cte shared = new Cte("shared", SQL.query("SELECT CAST(s AS INT) AS n FROM t"));
    Rel plan = new Project(CteScan.of(shared), List.of(Assignment.named("one", Literal.of("1"))));

    assertThat(run(plan, "x").raised()).isTrue();
    assertThat(run(plan, "1").rows()).containsExactly(List.of(Optional.of("1")));
  }

  @Test
  void tellsARefusedPlanFromOneThatRaises() {
    Expr unknown = Call.of("no_such_function", Type.BOOLEAN, Literal.TRUE);
    Outcome outcome = run(new Filter(Scan.of(SQL.table("t")), unknown), "a");

    assertThat(outcome.failed()).isTrue();
    assertThat(outcome.raised()).isFalse();
  }

  @Test
  void keepsTheMarksOfEachRunApartAcrossThreads() {
    Scan scan = Scan.of(SQL.table("t"));
    Expr number = Cast.to(Type.INTEGER, scan.columns().get(0));
    Rel plan =
        new Filter(scan, Call.of(Replay.MARK, Type.BOOLEAN, Literal.of(Type.INTEGER, 3), number));

    IntStream.range(0, 40)
        .parallel()
        .forEach(i -> assertThat(run(plan, String.valueOf(i)).marked(3)).containsExactly(i));
  }
}
