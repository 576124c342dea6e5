package dev.surety.core.refute;

import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import java.util.List;
import java.util.Map;

/** An engine that runs plans on a few given rows. */
public interface Replay {
  /**
   * A function that plans may call with two INTEGERs, a kind and a value. It gives TRUE, and adds
   * the value, unless that is NULL, to {@link Outcome#marked}.
   */
  String MARK = "surety_mark";

  /** Makes a plan ready to run. The query holds no resources. */
  Query prepare(Rel plan);

  /** A plan that can be run many times. */
  @FunctionalInterface
  interface Query {
    /**
     * Runs the plan. It computes every column of a shared plan, whether or not that is read.
     *
     * @param tables the rows of the scanned tables, in order; one that is left out is empty. Each
     *     cell is cast from its text to its column's type
     */
    Outcome run(Map<Table, List<List<Literal>>> tables);
  }
}
