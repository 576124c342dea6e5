package dev.surety.core.witness;

import dev.surety.core.refute.Seed;
import dev.surety.core.smt.Budget;
import dev.surety.core.smt.Solver;
import dev.surety.core.smt.Term;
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

  private final Function<Boolean, Encoding> encodings;
  private final Function<Encoding, Term> goal;
  private final Budget budget;
  private final Attempt full;
  @Nullable private Attempt shallow;
  private boolean noSolver;

  /** {@code encodings} makes an encoding that is shallow or not. */
  Obligation(Function<Boolean, Encoding> encodings, Function<Encoding, Term> goal, Budget budget) {
    this.budget = budget;
    this.encodings = encodings;
    this.goal = goal;
    this.full = new Attempt(encodings.apply(false), goal, budget);
  }

  /**
   * Tries the stages up to {@code last} that have not been tried, and says whether it is proved.
   */
  public boolean prove(Solver solver, Stage last) {
    noSolver = !solver.isAvailable();
    for (int i = Math.min(Stage.DIRECT.ordinal(), last.ordinal());
        i <= last.ordinal() && !noSolver;
        i++) {
      Stage stage = Stage.values()[i];
      if (full.prove(solver, stage)) {
        return true;
      }
      // Too much was described, and much of it may not matter.
      if (shallow == null && full.metALimit()) {
        shallow = new Attempt(encodings.apply(true), goal, budget);
      }
      if (shallow != null && shallow.prove(solver, stage)) {
        return true;
      }
    }
    return false;
  }

  /** Input rows that may disprove it, from the solver's models so far, the latest first. */
  public List<Seed> seeds() {
    return List.copyOf(full.seeds());
  }

  /** What kept the solver from answering, if anything did. */
  public Optional<String> obstacle() {
    if (noSolver) {
      return Optional.of("no SMT solver is installed");
    }
    return full.metALimit()
        ? Optional.of("the solver reached its limit of work")
        : Optional.empty();
  }

  /** The SMT-LIB script that the solver found unsatisfiable, once it is proved. */
  public Optional<String> certificate() {
    return full.certificate().or(() -> shallow == null ? Optional.empty() : shallow.certificate());
  }
}
