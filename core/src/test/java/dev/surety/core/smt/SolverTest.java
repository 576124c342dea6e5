package dev.surety.core.smt;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class SolverTest {
  private static final Solver SOLVER = Solver.open();

  private final Formula formula = new Formula();
  private final Term x = formula.fresh("x", TermSort.INT);
  private final Term y = formula.fresh("y", TermSort.INT);

  @AfterAll
  static void close() {
    SOLVER.close();
  }

  @Test
  void findsAModel() {
    Term half = x.over(BigDecimal.valueOf(2));
    Answer answer =
        SOLVER.solve(formula.query(x.plus(10).eq(3), Arithmetic.LINEAR, List.of(half, x.lt(0))));

    assertThat(answer.values().get(half)).isEqualByComparingTo("-3.5");
    assertThat(answer.values().get(x.lt(0))).isEqualByComparingTo("1");
  }

  @Test
  void aLinearQueryKnowsNothingOfProducts() {
    Term goal = Term.all(x.gt(0), y.gt(0), x.times(y).lt(0));

    assertThat(status(goal, Arithmetic.LINEAR)).isEqualTo(Answer.Status.SATISFIABLE);
    assertThat(status(goal, Arithmetic.NONLINEAR)).isEqualTo(Answer.Status.UNSATISFIABLE);
  }

  @Test
  void aHardQueryEndsAsUnknownAndTheNextIsAnswered() {
    Term z = formula.fresh("z", TermSort.INT);
    Term fermat = Term.all(x.gt(0), y.gt(0), cube(x).plus(cube(y)).eq(cube(z)));

    assertThat(
            SOLVER
                .solve(formula.query(fermat, Arithmetic.NONLINEAR, List.of()), Budget.SMALL)
                .status())
        .isEqualTo(Answer.Status.UNKNOWN);
    assertThat(status(x.lt(y).and(y.lt(x)), Arithmetic.LINEAR))
        .isEqualTo(Answer.Status.UNSATISFIABLE);
  }

  @Test
  void aRememberedAnswerIsOnlyThatOfTheSameQuery() {
    try (Solver solver = Solver.open().remembering()) {
      for (int value : List.of(1, 2, 1)) {
        Query one = formula.query(x.eq(value), Arithmetic.LINEAR, List.of(x));
        Query none = formula.query(x.eq(value).and(x.gt(1)), Arithmetic.LINEAR, List.of());

        assertThat(solver.solve(one).values().get(x))
            .isEqualByComparingTo(BigDecimal.valueOf(value));
        assertThat(solver.solve(none).status())
            .isEqualTo(value > 1 ? Answer.Status.SATISFIABLE : Answer.Status.UNSATISFIABLE);
      }
    }
  }

  @Test
  void aMissingProgramAnswersUnknown() {
    try (Solver missing = Solver.ofProgram("no-such-z3")) {
      assertThat(missing.solve(formula.query(Term.FALSE, Arithmetic.LINEAR, List.of())).status())
          .isEqualTo(Answer.Status.UNKNOWN);
      assertThat(missing.wasMissed()).isTrue();
    }
  }

  private static Term cube(Term term) {
    return term.times(term).times(term);
  }

  private Answer.Status status(Term goal, Arithmetic arithmetic) {
    return SOLVER.solve(formula.query(goal, arithmetic, List.of())).status();
  }
}
