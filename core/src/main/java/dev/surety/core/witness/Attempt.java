package dev.surety.core.witness;

import dev.surety.core.refute.Seed;
import dev.surety.core.smt.Answer;
import dev.surety.core.smt.Arithmetic;
import dev.surety.core.smt.Budget;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Query;
import dev.surety.core.smt.Solver;
import dev.surety.core.smt.Term;
import dev.surety.core.witness.Obligation.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javax.annotation.Nullable;

/** One encoding of a goal, deepened stage by stage until it is decided or outgrows the solver. */
final class Attempt {
  /** A query this short is answered in about the time that asking takes. */
  private static final int SHORT_QUERY = 8_000;

  private final Encoding encoding;
  private final Function<Encoding, Term> goal;
  private final Budget budget;
  private final List<Seed> seeds = new ArrayList<>();
  private int stagesDone;
  private int axiomsAsked = -1;
  private int unanswered;
  private boolean proved;
  @Nullable private Query lastQuery;

  Attempt(Encoding encoding, Function<Encoding, Term> goal, Budget budget) {
    this.budget = budget;
    this.encoding = encoding;
    this.goal = goal;
  }

  boolean prove(Solver solver, Stage last) {
    try {
      while (!proved && unanswered < 2 && stagesDone <= last.ordinal()) {
        attempt(solver, Stage.values()[stagesDone++], last);
      }
    } catch (Formula.TooLarge e) {
      unanswered = 2;
    }
    return proved;
  }

  private void attempt(Solver solver, Stage stage, Stage last) {
    deepen(stage);
    Seeds rows = new Seeds(encoding);
    encoding.formula.saturate();
    boolean news =
        stage == Stage.NONLINEAR
            ? lastQuery != null && lastQuery.hasProducts()
            : encoding.formula.size() != axiomsAsked;
    if (!news) {
      return;
    }
    Query query =
        encoding.formula.query(
            encoding.goal(),
            stage == Stage.NONLINEAR ? Arithmetic.NONLINEAR : Arithmetic.LINEAR,
            rows.probes());
    int axioms = encoding.formula.size();
    if (!budget.admits(query)) {
      throw new Formula.TooLarge();
    }
    if (stage == Stage.BARE && last != Stage.BARE && isNextAboutAsShort(query)) {
      return;
    }
    lastQuery = query;
    axiomsAsked = axioms;
    Answer answer = solver.solve(query, budget);
    proved = answer.isUnsatisfiable();
    if (answer.status() == Answer.Status.SATISFIABLE) {
      seeds.addAll(0, rows.from(answer.values()));
    } else if (!proved) {
      unanswered += budget == Budget.SMALL ? 2 : 1;
    }
  }

  /** Whether the bare goal may as well wait for the next stage's statements. */
  private boolean isNextAboutAsShort(Query bare) {
    if (bare.length() > SHORT_QUERY) {
      return false;
    }
    int before = encoding.formula.size();
    try {
      deepen(Stage.DIRECT);
    } catch (Formula.TooLarge e) {
      unanswered = 2;
      return false;
    }
    return (long) bare.length() * encoding.formula.size()
        <= (long) SHORT_QUERY * Math.max(1, before);
  }

  private void deepen(Stage stage) {
    Agenda agenda = encoding.agenda;
    if (stage == Stage.BARE) {
      encoding.setGoal(goal.apply(encoding));
      agenda.settle();
    } else if (stage == Stage.DIRECT) {
      agenda.deepen(1);
    } else if (stage == Stage.BUILT) {
      agenda.construct(1, 2);
    } else if (stage == Stage.DEEP) {
      agenda.construct(1, 3);
      agenda.construct(2, Agenda.DEEPEST);
    }
  }

  /** Whether some query was too much for the solver. */
  boolean metALimit() {
    return unanswered > 0;
  }

  List<Seed> seeds() {
    return seeds;
  }

  Optional<String> certificate() {
    return proved && lastQuery != null ? Optional.of(lastQuery.script()) : Optional.empty();
  }
}
