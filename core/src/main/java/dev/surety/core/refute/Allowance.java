package dev.surety.core.refute;

/**
 * How much work a search may still do. It is counted, never timed, so that a verdict is the same on
 * every machine. One unit is roughly a microsecond.
 */
final class Allowance {
  private static final int PER_STATEMENT = 300;
  private static final int PER_NODE = 60;
  private static final double PER_CELL = 1;
  private static final double PER_ROW = 0.006;

  private long limit;
  private long spent;

  Allowance(long limit) {
    this.limit = limit;
  }

  /** Counts one statement, by the size of its plan, its input and its {@link Workload}. */
  void spend(int nodes, int cells, double rows) {
    spent += (long) (PER_STATEMENT + PER_NODE * nodes + PER_CELL * cells + PER_ROW * rows);
  }

  /** Allows this much from now on, whatever was left. */
  void renew(long more) {
    limit = spent + more;
  }

  void exhaust() {
    renew(0);
  }

  boolean isLeft() {
    return spent < limit;
  }

  long left() {
    return limit - spent;
  }

  long spent() {
    return spent;
  }
}
