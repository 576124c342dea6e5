package dev.surety.core.smt;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import javax.annotation.Nullable;

/**
 * Z3, opened on first use: the program that {@code SURETY_Z3} names, else the bundled library, else
 * a {@code z3} on the PATH. With none, every answer is unknown.
 *
 * <p>Work is limited by Z3's count of steps, not by the clock, so an answer does not depend on the
 * machine's load. Threads may share a solver; they take turns.
 */
public final class Solver implements AutoCloseable {
  /** What to tell a user who has no solver. */
  public static final String INSTALL_HINT =
      "no SMT solver could be loaded, so some verdicts may be unknown: install z3 (apt-get install z3, brew install z3), or set SURETY_Z3 to its path";

  /** Z3's newer arithmetic is slower for each step, so it is given this share of them. */
  private static final double NEWER_SHARE = 0.4;

  private static final String OLDER = "(check-sat)";
  private static final String NEWER =
      "(check-sat-using (using-params smt :arith.solver 6 :arith.nl true))";

  /** A context keeps memory from every query, so it is replaced after this many. */
  private static final int QUERIES_PER_CONTEXT = 2_000;

  /**
   * Z3's complete procedure for products can run for minutes between two looks at its step count.
   * Its older arithmetic must leave products alone: it has called a satisfiable query about square
   * roots unsatisfiable.
   */
  private static final String SETTINGS =
      "(set-option :smt.arith.nl.nra false)(set-option :smt.arith.solver 2)"
          + "(set-option :smt.arith.nl false)";

  private static final int REMEMBERED_CHARS = 4 << 20;

  @Nullable private final String program;
  private final boolean mayUseBundled;
  @Nullable private Channel channel;
  private boolean missing;
  private final AtomicInteger queries = new AtomicInteger();
  private Replies known = new Replies(0);

  private Solver(@Nullable String program, boolean mayUseBundled) {
    this.program = program;
    this.mayUseBundled = mayUseBundled;
  }

  /** The solver that the environment chooses. */
  public static Solver open() {
    String chosen = System.getenv("SURETY_Z3");
    return chosen == null || chosen.isEmpty() ? new Solver("z3", true) : ofProgram(chosen);
  }

  public static Solver ofProgram(String command) {
    return new Solver(command, false);
  }

  /** A solver that answers nothing, so that only the facts decide. */
  public static Solver none() {
    return new Solver(null, false);
  }

  /** Makes this remember its answers, for a program that may ask the same again and again. */
  public synchronized Solver remembering() {
    known = new Replies(REMEMBERED_CHARS);
    return this;
  }

  /** Loads the solver, if that has not been tried, and says whether there is one. */
  public synchronized boolean isAvailable() {
    return channel() != null;
  }

  /** Whether a solver was wanted and none was found. Loads nothing. */
  public synchronized boolean wasMissed() {
    return missing;
  }

  public Answer solve(Query query) {
    return solve(query, Budget.FULL);
  }

  public synchronized Answer solve(Query query, Budget budget) {
    String assertions = query.assertions();
    String remembered = known.to(assertions, budget);
    if (remembered != null) {
      return answer(remembered, query);
    }
    Channel z3 = channel();
    if (z3 == null) {
      return Answer.of(Answer.Status.UNKNOWN);
    }
    try {
      String reply = ask(z3, query, assertions, budget);
      z3.send("(pop)");
      if (!reply.equals("unknown")) {
        known.add(assertions, budget, reply);
      }
      if (queries.incrementAndGet() == QUERIES_PER_CONTEXT) {
        close();
      }
      return answer(reply, query);
    } catch (IOException e) {
      close();
      if (String.valueOf(e.getMessage())
          .matches("(?s).*(Sort mismatch|unknown constant|unknown function|invalid ).*")) {
        throw new IllegalStateException("malformed SMT-LIB: " + e.getMessage(), e);
      }
      return Answer.of(Answer.Status.UNKNOWN);
    }
  }

  /**
   * Z3's older arithmetic is several times faster on most queries, but weak at division and
   * products.
   *
   * @return sat, unsat or unknown; in place of sat, the values of the terms if any are wanted
   */
  private static String ask(Channel z3, Query query, String assertions, Budget budget)
      throws IOException {
    boolean newerFirst = query.needsStrongArithmetic();
    String reply = z3.send("(push)\n" + assertions + check(newerFirst, budget.steps)).trim();
    if (reply.equals("unknown") && assertions.length() <= budget.retryLength) {
      reply = z3.send(check(!newerFirst, budget.steps)).trim();
    }
    if (reply.equals("unsat") || reply.equals("unknown")) {
      return reply;
    }
    if (!reply.equals("sat")) {
      throw new IOException(reply);
    }
    List<Term> wanted = query.wanted();
    if (wanted.isEmpty()) {
      return reply;
    }
    StringBuilder request = new StringBuilder("(get-value (");
    for (int i = 0; i < wanted.size(); i++) {
      request.append(" v").append(i);
    }
    return z3.send(request + "))");
  }

  private static Answer answer(String reply, Query query) {
    switch (reply) {
      case "unsat":
        return Answer.of(Answer.Status.UNSATISFIABLE);
      case "unknown":
        return Answer.of(Answer.Status.UNKNOWN);
      case "sat":
        return Answer.of(Answer.Status.SATISFIABLE);
      default:
        return new Answer(Answer.Status.SATISFIABLE, ValueParser.parse(reply, query.wanted()));
    }
  }

  private static String check(boolean newer, int effort) {
    return "(set-option :rlimit "
        + (newer ? (int) (effort * NEWER_SHARE) + ")" + NEWER : effort + ")" + OLDER)
        + "(set-option :rlimit 0)";
  }

  @Nullable
  private Channel channel() {
    if (channel == null && !missing) {
      channel = mayUseBundled ? bundled() : null;
      if (channel == null && program != null) {
        channel = started(program);
      }
      missing = channel == null;
    }
    return channel;
  }

  @Nullable
  private static Channel bundled() {
    try {
      return greeted(new BundledZ3());
    } catch (LinkageError | RuntimeException cannotLoad) {
      return null;
    }
  }

  @Nullable
  private static Channel started(String command) {
    try {
      return greeted(new Z3Program(command));
    } catch (IOException cannotStart) {
      return null;
    }
  }

  @Nullable
  private static Channel greeted(Channel z3) {
    try {
      z3.send(SETTINGS);
      return z3;
    } catch (IOException notZ3) {
      z3.close();
      return null;
    }
  }

  /**
   * Forgets earlier queries, whose traces can tip one that is close to its limit of steps. It does
   * not wait for a solver that is still loading.
   */
  public void forget() {
    if (queries.get() > 0) {
      close();
    }
  }

  /** As {@link #forget}, and drops the remembered answers too, so that it answers as a new one. */
  public synchronized void forgetReplies() {
    forget();
    known.clear();
  }

  /** Frees the solver's memory or process. A later query opens it again. */
  @Override
  public synchronized void close() {
    if (channel != null) {
      channel.close();
    }
    channel = null;
    queries.set(0);
  }
}
