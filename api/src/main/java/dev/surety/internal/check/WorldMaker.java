package dev.surety.internal.check;

import dev.surety.Diagnostic;
import dev.surety.UnsupportedException;
import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Knowledge;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Table;
import dev.surety.core.refute.Replay;
import dev.surety.core.refute.RowGenerator;
import dev.surety.core.refute.World;
import dev.surety.core.result.ClauseResult;
import dev.surety.core.witness.SolvedRows;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.annotation.Nullable;

/**
 * A {@link RowGenerator} for a pipeline. It borrows the native tools for each question, so it needs
 * no closing. Safe to share between threads.
 */
public final class WorldMaker {
  private static final Replay BORROWED =
      plan -> rows -> Toolbox.use(tools -> tools.replay().prepare(plan).run(rows));

  private final RowGenerator generator;

  /**
   * For the sources of {@code target}, which rests on all of {@code lineage}.
   *
   * @throws UnsupportedException if it finds no row of some source that meets the preconditions
   */
  public WorldMaker(CheckedProject lineage, Table target) {
    Knowledge knowledge = new Admissible(lineage);
    this.generator =
        DeepStack.call(
                () ->
                    RowGenerator.of(
                        BORROWED,
                        knowledge,
                        target,
                        claims(lineage),
                        source ->
                            Toolbox.use(tools -> SolvedRows.of(source, knowledge, tools.solver()))))
            .orElseThrow(() -> refusal(target, "one of its preconditions cannot be checked", null));
    List<Table> barren = generator.barren();
    if (!barren.isEmpty()) {
      throw refusal(
          target,
          String.join(
              ", and ",
              Lists.map(
                  barren,
                  source ->
                      "no row of "
                          + source
                          + " was found that meets "
                          + knowledge.assumed(source))),
          "write its rows by hand, or name values that meet them, as in x IN (...)");
    }
  }

  /** By table, what the steps ensure of it and require of it. Every table has an entry. */
  private static Map<Table, List<Clause>> claims(CheckedProject lineage) {
    Map<Table, List<Clause>> claims = new LinkedHashMap<>();
    lineage.tables().forEach(table -> claims.put(table, List.of()));
    for (CheckedModel model : lineage.models()) {
      for (ClauseResult each : Lists.concat(model.result().requires(), model.result().ensures())) {
        claims.merge(each.subject(), List.of(each.clause()), Lists::concat);
      }
    }
    return claims;
  }

  private static UnsupportedException refusal(Table target, String cause, @Nullable String help) {
    String message = "cannot generate inputs for " + target + ": " + cause;
    return new UnsupportedException(
        "", List.of(new Diagnostic(PlanException.UNSUPPORTED, message, null, help)));
  }

  /** As {@link RowGenerator#draw}. */
  public synchronized World draw(long seed) {
    return DeepStack.call(() -> generator.draw(seed));
  }

  /** As {@link RowGenerator#shrink}. */
  public synchronized List<World> shrink(World world) {
    return DeepStack.call(() -> generator.shrink(world));
  }

  /** As {@link RowGenerator#empty}. */
  public synchronized Optional<World> empty() {
    return DeepStack.call(generator::empty);
  }
}
