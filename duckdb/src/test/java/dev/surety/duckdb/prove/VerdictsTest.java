package dev.surety.duckdb.prove;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.result.ClauseResult;
import dev.surety.core.result.ModelResult;
import dev.surety.core.result.Verdict;
import dev.surety.core.smt.Solver;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each lemma of the solver's tier where it must fire, and beside it where it must not. */
class VerdictsTest {
  private static final Map<Verdict, String> SIGNS =
      Map.of(Verdict.PROVED, "+ ", Verdict.REFUTED, "- ", Verdict.UNKNOWN, "? ");

  static List<ProofCase> cases() throws IOException {
    return ProofCase.read("joins", "groups", "windows", "guards", "ties");
  }

  @ParameterizedTest
  @MethodSource("cases")
  void provesWhatIsTrueAndRefutesWhatIsFalse(ProofCase proof) {
    assertThat(verdicts(proof, proof.verify(Script.SOLVER, null)))
        .containsExactlyElementsOf(proof.claims());
  }

  @ParameterizedTest
  @MethodSource("cases")
  void withNoSolverIsNeverWrong(ProofCase proof) {
    assertThat(verdicts(proof, proof.verify(Solver.none(), null)))
        .allMatch(verdict -> verdict.startsWith("?") || proof.claims().contains(verdict));
  }

  /**
   * A counterexample ends the search for a proof, and so would hide a false one in a later stage.
   */
  @ParameterizedTest
  @MethodSource("cases")
  void withNoCounterexampleIsNeverWrong(ProofCase proof) {
    assertThat(verdicts(proof, proof.verifyByProofsAlone()))
        .allMatch(verdict -> verdict.startsWith("?") || proof.claims().contains(verdict));
  }

  private static List<String> verdicts(ProofCase proof, ModelResult result) {
    Iterator<ClauseResult> ensures = result.ensures().iterator();
    List<String> verdicts = new ArrayList<>();
    for (String claim : proof.claims()) {
      String text = claim.substring(2);
      verdicts.add(
          SIGNS.get(
                  text.equals(ProofCase.SAFE)
                      ? result.safety().verdict()
                      : ensures.next().verdict())
              + text);
    }
    return verdicts;
  }
}
