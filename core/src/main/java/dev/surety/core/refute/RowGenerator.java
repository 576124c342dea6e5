package dev.surety.core.refute;

import dev.surety.core.contract.Knowledge;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Makes small databases that meet every precondition, to test a plan with. Their values are few, so
 * that joins match and ties occur, and lie at the edges that the plan and its types have. The same
 * seed gives the same worlds. Not thread-safe.
 */
public final class RowGenerator {
  private static final int MAX_BATCHES = 20;

  private final Sketcher sketcher;
  private final Probe probe;
  private final Allowance allowance = new Allowance();
  private final Set<World> seen = new HashSet<>();

  private RowGenerator(Scope scope, Rel plan, Replay replay, long seed) {
    Hints hints = new Hints(scope);
    hints.plan(plan);
    hints.focus(Lists.concat(plan.columns(), Lists.flatMap(scope.sources(), Table::columns)));
    this.sketcher = new Sketcher(scope, hints, replay, seed);
    Rel inquiry =
        new Trial(scope, replay)
            .rough(new Inquiry(List.of()), scope.breaches((table, clause) -> true));
    this.probe = new Probe(replay, inquiry, sketcher.fields(), allowance);
  }

  /**
   * A generator for the sources that a plan depends on. Empty if it depends on an opaque table or
   * on a precondition that cannot be checked, or is too large.
   */
  public static Optional<RowGenerator> of(Replay replay, Knowledge knowledge, Rel plan, long seed) {
    return Scope.of(knowledge, plan, List.of())
        .map(scope -> new RowGenerator(scope, plan, replay, seed));
  }

  /**
   * Worlds that it has not given before, each checked by the engine; fewer than asked for if it
   * finds no more. The plan may raise on them.
   */
  public List<World> generate(int count) {
    List<World> worlds = new ArrayList<>();
    for (int batch = 0; batch < MAX_BATCHES && worlds.size() < count; batch++) {
      allowance.renew(Integer.MAX_VALUE);
      List<World> drawn = Sketcher.draw(2 * (count - worlds.size()) + 8, seen, sketcher::small);
      for (Answer answer : probe.ask(drawn, each -> false)) {
        if (!answer.raised() && worlds.size() < count) {
          worlds.add(answer.world());
        }
      }
    }
    return worlds;
  }
}
