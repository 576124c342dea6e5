package dev.surety.core.refute;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Rel;
import dev.surety.core.result.Counterexample;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;

/** One search for one goal: ever larger batches of worlds, until one shows it and is confirmed. */
final class Search {
  private static final long RANDOM_SEED = 20220101;
  private static final int VARIANTS_OF_A_SEED = 6;
  private static final int VARIANTS_OF_SEEDS = 40;
  private static final int LARGE_WORLDS = 120;
  private static final List<Integer> BATCHES = List.of(80, 240, 500, 700, 900, 1200);

  private static final int QUICK_BATCHES = 2;

  /** The most worlds that are kept to be varied. */
  private static final int MAX_NEAR = 200;

  /** The most worlds that may fail their replay before the search is given up. */
  private static final int MAX_DISAPPOINTMENTS = 12;

  /** What a search may spend on shrinking, however little it has left when it finds something. */
  private static final long FOR_SHRINKING = 40_000;

  private final Goal goal;
  private final Allowance allowance;
  private final Sketcher sketcher;
  private final Probe probe;
  private final Random random = new Random(RANDOM_SEED);
  private final Set<World> seen = new HashSet<>();
  private final List<World> near = new ArrayList<>();
  private int disappointments;

  Search(Goal goal, Scope scope, Replay replay, Allowance allowance) {
    this.goal = goal;
    this.allowance = allowance;
    Hints hints = new Hints(scope);
    goal.describe(hints);
    this.sketcher = new Sketcher(scope, hints, replay, RANDOM_SEED);
    Rel inquiry =
        goal.inquiry(scope.breaches((table, clause) -> sketcher.constraints().needsEngine(clause)));
    this.probe = new Probe(replay, inquiry, sketcher.fields(), allowance);
  }

  Optional<Counterexample> run(List<Seed> seeds, Effort effort) {
    List<Supplier<List<World>>> batches = new ArrayList<>(List.of(() -> fromSeeds(seeds)));
    if (effort != Effort.SEEDS) {
      List<Integer> sizes = effort == Effort.FULL ? BATCHES : BATCHES.subList(0, QUICK_BATCHES);
      sizes.forEach(size -> batches.add(() -> Sketcher.draw(size, seen, this::next)));
      Supplier<List<World>> large = () -> Sketcher.draw(LARGE_WORLDS, seen, sketcher::large);
      if (sketcher.needsLargeWorlds()) {
        batches.add(2, large);
      } else if (effort == Effort.FULL) {
        batches.add(4, large);
      }
    }
    for (Supplier<List<World>> batch : batches) {
      if (!allowance.isLeft() || disappointments >= MAX_DISAPPOINTMENTS) {
        break;
      }
      Optional<Counterexample> found = examine(batch.get());
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  private List<World> fromSeeds(List<Seed> seeds) {
    List<World> worlds = new ArrayList<>();
    for (Seed seed : seeds) {
      worlds.addAll(Sketcher.draw(1, seen, () -> sketcher.complete(seed, true)));
      worlds.addAll(Sketcher.draw(VARIANTS_OF_A_SEED, seen, () -> sketcher.complete(seed, false)));
    }
    near.addAll(worlds);
    return near.isEmpty()
        ? worlds
        : Lists.concat(worlds, Sketcher.draw(VARIANTS_OF_SEEDS, seen, this::variant));
  }

  private World next() {
    return near.isEmpty() || random.nextBoolean() ? sketcher.small() : variant();
  }

  private World variant() {
    return sketcher.vary(Assortment.oneOf(near, random));
  }

  private Optional<Counterexample> examine(List<World> worlds) {
    List<World> showing = new ArrayList<>();
    for (Answer answer : probe.ask(worlds, goal::isShownBy)) {
      if (goal.isShownBy(answer)) {
        showing.add(answer.world());
      } else if (answer.has(Inquiry.Label.NEAR) || answer.has(Inquiry.Label.OUTPUT)) {
        remember(answer.world());
      }
    }
    if (showing.isEmpty()) {
      return Optional.empty();
    }
    List<World> ranked = new Plainness().sort(showing);
    long left = allowance.left();
    allowance.renew(FOR_SHRINKING);
    List<World> trail = new Shrinker(sketcher, this::showing).shrink(ranked.get(0));
    allowance.renew(left - (FOR_SHRINKING - allowance.left()));
    List<World> others = ranked.subList(1, ranked.size());
    for (World world : Lists.concat(trail, others.subList(0, Math.min(3, others.size())))) {
      World sorted = world.sorted();
      Optional<Counterexample> confirmed =
          goal.confirm(sorted)
              .or(() -> sorted.equals(world) ? Optional.empty() : goal.confirm(world));
      if (confirmed.isPresent()) {
        return confirmed;
      }
      disappointments++;
    }
    return Optional.empty();
  }

  private List<World> showing(Collection<World> worlds) {
    List<Answer> answers = probe.ask(worlds, answer -> answer.raised() && goal.isShownBy(answer));
    return Lists.map(Lists.filter(answers, goal::isShownBy), Answer::world);
  }

  private void remember(World world) {
    if (world.size() > 12) {
      return;
    }
    if (near.size() < MAX_NEAR) {
      near.add(world);
    } else {
      near.set(random.nextInt(MAX_NEAR), world);
    }
  }
}
