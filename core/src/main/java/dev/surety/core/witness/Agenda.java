package dev.surety.core.witness;

import dev.surety.core.smt.Formula;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The statements that are still to be made about the rows of one obligation.
 *
 * <p>Making one may describe new rows, of which more can be said, without end. So each row and each
 * statement has a depth, its distance from the goal, and a pass goes only so deep.
 */
final class Agenda {
  /** The depth of the last pass. */
  static final int DEEPEST = 4;

  private static final int MAX_AXIOMS = 6_000;

  private final Formula formula;
  private final List<Runnable> standing = new ArrayList<>();
  private final Deque<Runnable> pending = new ArrayDeque<>();
  private int depth;
  private int limit;
  private int sweep;
  private boolean constructing;
  private boolean progressed;

  Agenda(Formula formula) {
    this.formula = formula;
  }

  /** The depth of whatever is described now. */
  int depth() {
    return depth;
  }

  /** A number that changes whenever new rows may be built. */
  int sweep() {
    return sweep;
  }

  /** States something of every row of a relation, as rows come to be described. */
  void forAll(Relation relation, Consumer<Row> statement) {
    int own = depth;
    Set<Row> done = new HashSet<>();
    standing.add(
        () -> {
          for (Row row :
              constructing && own < limit ? relation.candidates() : relation.described()) {
            if (own + row.depth() <= limit && done.add(row)) {
              runAt(Math.max(own, row.depth()) + 1, () -> statement.accept(row));
            }
          }
        });
  }

  /** Runs an action once, in a pass that goes at least {@code cost} deeper than here. */
  void later(int cost, Runnable action) {
    int own = depth;
    Deque<Runnable> once = new ArrayDeque<>(List.of(action));
    standing.add(
        () -> {
          if (own + cost <= limit && !once.isEmpty()) {
            runAt(own + 1, once.remove());
          }
        });
  }

  /** Runs an action that says no more than what is already described, before the next query. */
  void soon(Runnable action) {
    int own = depth;
    pending.add(() -> runAt(own, action));
  }

  private void runAt(int level, Runnable action) {
    if (formula.size() <= MAX_AXIOMS) {
      int before = depth;
      depth = level;
      action.run();
      depth = before;
      progressed = true;
    }
  }

  /** Makes every statement that is due up to a depth. */
  void deepen(int newLimit) {
    limit = newLimit;
    do {
      progressed = false;
      runAll();
    } while (progressed);
  }

  /**
   * The same, after making the universal ones also of rows that are built from their inputs' rows.
   */
  void construct(int level, int newLimit) {
    limit = newLimit;
    sweep++;
    constructing = true;
    runAt(level, this::runAll);
    constructing = false;
    deepen(newLimit);
  }

  private void runAll() {
    List.copyOf(standing).forEach(Runnable::run);
    settle();
  }

  void settle() {
    while (!pending.isEmpty()) {
      pending.remove().run();
    }
  }
}
