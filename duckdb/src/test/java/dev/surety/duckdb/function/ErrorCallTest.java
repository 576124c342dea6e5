package dev.surety.duckdb.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.contract.Model;
import dev.surety.core.contract.Policy;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.prove.Tools;
import dev.surety.core.prove.Verifier;
import dev.surety.core.result.Verdict;
import dev.surety.duckdb.Sql;
import dev.surety.duckdb.replay.DuckDbReplay;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Unlike any other constant that raises, a call of {@code error} is guarded by its CASE. */
class ErrorCallTest {
  private static final Sql SQL = Sql.tables("t(qty INTEGER NOT NULL)");

  @ParameterizedTest
  @CsvSource({"qty > 0, PROVED", "qty >= 0, REFUTED"})
  void isSafeJustWhenItsBranchIsNeverTaken(String requires, Verdict expected) {
    Rel plan = SQL.query("SELECT CASE WHEN qty = 0 THEN error('none') ELSE qty END AS q FROM t");
    Model model =
        new Model(
            new Table("m", plan.columns()),
            plan,
            SQL.declared(),
            Map.of(),
            List.of(),
            Policy.strict());
    Tools tools =
        new Tools(SymbolicRow.SOLVER, (text, table) -> SQL.clause(table, text), new DuckDbReplay());

    assertThat(
            new Verifier(List.of(SQL.source("t", requires)), tools)
                .verify(model)
                .safety()
                .verdict())
        .isEqualTo(expected);
  }
}
