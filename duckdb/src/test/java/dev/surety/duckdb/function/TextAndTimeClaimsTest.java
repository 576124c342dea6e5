package dev.surety.duckdb.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Model;
import dev.surety.core.contract.Policy;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.prove.Tools;
import dev.surety.core.prove.Verifier;
import dev.surety.core.result.ClauseResult;
import dev.surety.core.result.ModelResult;
import dev.surety.core.result.Verdict;
import dev.surety.duckdb.Sql;
import dev.surety.duckdb.replay.DuckDbReplay;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** True claims about text and time are proved, and the false ones beside them are not. */
class TextAndTimeClaimsTest {

  private static final DuckDbReplay REPLAY = new DuckDbReplay();

  @AfterAll
  static void close() {

    REPLAY.close();
  }

  static List<String> cases() throws IOException {
    try (InputStream in = TextAndTimeClaimsTest.class.getResourceAsStream("text-and-time.txt")) {
      return Lists.filter(
          List.of(new String(in.readAllBytes(), UTF_8).split("\n\n")),
          text -> !text.startsWith("#"));
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void decides(String text) {
    // As for each project: earlier queries can tip one that is close to its limit of steps.
    SymbolicRow.SOLVER.forget();
    List<String> lines = text.lines().collect(Collectors.toList());
    String[] source = lines.get(0).split("; ");
    Sql sql = Sql.tables(source[0]);
    Rel plan = sql.query(lines.get(1));
    Table table = new Table("result", plan.columns());
    List<String> claims = lines.subList(2, lines.size());
    List<Clause> ensures =
        Lists.map(
            Lists.filter(claims, claim -> !isSafety(claim)),
            claim -> sql.clause(table, claim.substring(1)));

    ModelResult result =
        new Verifier(
                List.of(sql.source("t", Arrays.copyOfRange(source, 1, source.length))),
                new Tools(
                    SymbolicRow.SOLVER, (clause, subject) -> sql.clause(subject, clause), REPLAY))
            .verify(new Model(table, plan, sql.declared(), Map.of(), ensures, Policy.strict()));

    Deque<ClauseResult> results = new ArrayDeque<>(result.ensures());
    List<String> wrong = new ArrayList<>();
    for (String claim : claims) {
      Verdict verdict = isSafety(claim) ? result.safety().verdict() : results.remove().verdict();
      if ((verdict == Verdict.PROVED) != claim.startsWith("+")) {
        wrong.add(claim + " is " + verdict);
      }
    }
    assertThat(wrong).isEmpty();
  }

  private static boolean isSafety(String claim) {
    return claim.substring(1).equals("safe");
  }
}
