package dev.surety.core.witness;

import dev.surety.core.refute.Seed;
import dev.surety.core.smt.Answer;
import dev.surety.core.smt.Arithmetic;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Query;
import dev.surety.core.smt.Solver;
import dev.surety.core.smt.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javax.annotation.Nullable;

/** One goal for the solver, which is tried in stages that state more and more about its rows. */
public final class Obligation {
  /** The stages, cheapest first. */
  public enum Stage {
    /** The goal alone, with the preconditions and facts of the rows that it describes. */
    BARE,
    /** Statements about all rows are made of those rows too. */
    DIRECT,
    /** They are also made of rows that are built from those. */
    BUILT,
    /** And of rows built from those in turn. */
    DEEP,
    /** The same, with products of unknowns taken for what they are. */
    NONLINEAR
  }

  private final Encoding encoding;
  private final Function<Encoding, Term> goal;
  private final List<Seed> seeds = new ArrayList<>();
  private int stagesTried;
  private int axiomsAsked = -1;
  private boolean proved;
  private boolean gaveUp;
  @Nullable private Query lastQuery;
  @Nullable private String obstacle;

  Obligation(Encoding encoding, Function<Encoding, Term> goal) {
    this.encoding = encoding;
    this.goal = goal;
  }

  /**
   * Tries the stages up to {@code last} that have not been tried, and says whether it is proved.
   */
  public boolean prove(Solver solver, Stage last) {
    if (!solver.isAvailable()) {
      obstacle = "no SMT solver is installed";
      return false;
    }
    try {
      while (!proved && !gaveUp && stagesTried <= last.ordinal()) {
        attempt(solver, Stage.values()[stagesTried++]);
      }
    } catch (Formula.TooLarge e) {
      gaveUp = true;
      obstacle = e.getMessage();
    }
    return proved;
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

  private void attempt(Solver solver, Stage stage) {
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
    lastQuery =
        encoding.formula.query(
            encoding.goal(),
            stage == Stage.NONLINEAR ? Arithmetic.NONLINEAR : Arithmetic.LINEAR,
            rows.probes());
    axiomsAsked = encoding.formula.size();
    Answer answer = solver.solve(lastQuery);
    proved = answer.isUnsatisfiable();
    if (answer.status() == Answer.Status.SATISFIABLE) {
      seeds.addAll(0, rows.from(answer.values()));
    } else if (!proved) {
      obstacle = "the solver reached its limit of work";
    }
  }

  /** Input rows that may disprove it, from the solver's models so far, the latest first. */
  public List<Seed> seeds() {
    return List.copyOf(seeds);
  }

  /** What kept the solver from answering, if anything did. */
  public Optional<String> obstacle() {
    return Optional.ofNullable(obstacle);
  }

  /** The SMT-LIB script that the solver found unsatisfiable, once it is proved. */
  public Optional<String> certificate() {
    return proved && lastQuery != null ? Optional.of(lastQuery.script()) : Optional.empty();
  }
}
