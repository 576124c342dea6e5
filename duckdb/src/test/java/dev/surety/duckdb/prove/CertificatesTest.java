package dev.surety.duckdb.prove;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.plan.Lists;
import dev.surety.core.prove.Certificates;
import dev.surety.core.result.ModelResult;
import dev.surety.core.result.Verdict;
import io.github.cvc5.Command;
import io.github.cvc5.Context;
import io.github.cvc5.InputParser;
import io.github.cvc5.Solver;
import io.github.cvc5.TermManager;
import io.github.cvc5.modes.InputLanguage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A second solver, which shares no code with Z3, rechecks every proof. */
class CertificatesTest implements Certificates {
  static List<ProofCase> cases() throws IOException {
    return VerdictsTest.cases();
  }

  private final List<String> scripted = new ArrayList<>();
  private final List<String> unscripted = new ArrayList<>();
  private final List<String> scripts = new ArrayList<>();

  @Override
  public void accept(String model, String claim, String script) {
    scripted.add(claim);
    scripts.add(script);
  }

  @Override
  public void unscripted(String model, String claim) {
    unscripted.add(claim);
  }

  @ParameterizedTest
  @MethodSource("cases")
  void everyProvedClauseHasScriptsThatCvc5FindsUnsatisfiable(ProofCase proof) {
    ModelResult result = proof.verify(Script.SOLVER, this);

    // A plan in which nothing depends on order is deterministic with nothing to ask.
    assertThat(unscripted).isSubsetOf("deterministic");
    assertThat(result.ensures())
        .allMatch(
            each ->
                Lists.concat(scripted, unscripted).contains(each.clause().text())
                    == (each.verdict() == Verdict.PROVED));
    assertThat(Lists.map(scripts, CertificatesTest::recheck)).allMatch("unsat"::equals);
  }

  @Test
  void aCertificateRestsOnItsPreconditions() {
    new Script(Script.SOLVER, this, List.of("t(a INT): a >= 4321"))
        .model("m", "FROM t", "a > 4000");

    assertThat(scripts).singleElement().asString().contains("from the definitions");
    assertThat(recheck(scripts.get(0).replace("4321", "1234"))).isEqualTo("sat");
  }

  @Test
  void aClaimThatOnlyTheFactsCanShowIsListedWithNoScript() {
    new Script(Script.SOLVER, this, List.of("t(a INT)"))
        .model("m", "FROM t LIMIT 500", "max_rows(500)");

    assertThat(unscripted).containsExactly("max_rows(500)");
    assertThat(scripts).isEmpty();
  }

  private static String recheck(String script) {
    try {
      Solver solver = new Solver(new TermManager());
      InputParser parser = new InputParser(solver);
      parser.setStringInput(InputLanguage.SMT_LIB_2_6, script, "certificate");
      StringBuilder printed = new StringBuilder();
      for (Command command = parser.nextCommand();
          !command.isNull();
          command = parser.nextCommand()) {
        printed.append(command.invoke(solver, parser.getSymbolManager()));
      }
      return printed.toString().strip();
    } finally {
      Context.deletePointers();
    }
  }
}
