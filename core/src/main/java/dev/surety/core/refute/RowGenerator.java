package dev.surety.core.refute;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Knowledge;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import javax.annotation.Nullable;

/**
 * Makes small databases that meet every precondition, to test a table with. Their values are few,
 * so that joins match and ties occur, and lie at the edges that the plans, the clauses and the
 * types have. The plans may raise on them.
 *
 * <p>Rows are built to meet the preconditions. Those that only the engine can evaluate are then
 * tested there, and where few rows pass, the solver supplies some. Not thread-safe.
 */
public final class RowGenerator {
  private static final long SETUP_SEED = 20220101;
  private static final int SURVEYED = 80;

  /** A source is scarce if fewer of the surveyed worlds are admitted and have rows of it. */
  private static final int SCARCE = SURVEYED / 5;

  private static final int ROUNDS = 3;
  private static final int PER_ROUND = 8;

  /** One world in so many has a table of many rows. */
  private static final int LARGE_ONE_IN = 12;

  /** One world in so many is taken however many of its tables are empty. */
  private static final int SPARSE_ONE_IN = 5;

  private final List<Table> sources;
  private final Sketcher sketcher;
  private final Allowance allowance = new Allowance();
  @Nullable private final Probe probe;
  private final Map<Table, List<Map<Column, Literal>>> solved = new LinkedHashMap<>();

  /** Admitted worlds to fall back on. */
  private final List<World> reserve = new ArrayList<>();

  private RowGenerator(Scope scope, Hints hints, Replay replay) {
    this.sources = scope.sources();
    this.sketcher = new Sketcher(scope, hints, replay, SETUP_SEED);
    List<Rel> breaches =
        scope.breaches((table, clause) -> sketcher.constraints().needsEngine(clause));
    Rel inquiry = new Trial(scope, replay).rough(new Inquiry(List.of()), breaches);
    this.probe =
        breaches.isEmpty() ? null : new Probe(replay, inquiry, sketcher.fields(), allowance);
  }

  /**
   * A generator for the sources that a table depends on. Empty if it depends on an opaque table or
   * on a precondition that cannot be checked.
   *
   * @param claims clauses by table, whose boundaries are worth trying; the sources that they depend
   *     on get rows too
   * @param solutions gives some rows of a source that may meet its preconditions, as {@code
   *     SolvedRows} does. It is asked now, and only where construction seldom succeeds
   */
  public static Optional<RowGenerator> of(
      Replay replay,
      Knowledge knowledge,
      Table target,
      Map<Table, List<Clause>> claims,
      Function<Table, List<Map<Column, Literal>>> solutions) {
    Scan plan = Scan.of(target);
    List<Clause> clauses = Lists.flatMap(claims.values(), each -> each);
    List<Table> named = Lists.concat(claims.keySet(), Lists.flatMap(clauses, Scope::tablesNamedBy));
    return Scope.ofAnySize(knowledge, plan, named)
        .map(
            scope -> {
              Hints hints = new Hints(scope);
              hints.plan(plan);
              hints.read(plan.columns());
              hints.focus(clauses.isEmpty() ? plan.columns() : List.of());
              claims.forEach((table, own) -> own.forEach(clause -> hints.claim(table, clause)));
              RowGenerator generator = new RowGenerator(scope, hints, replay);
              generator.survey(solutions);
              return generator;
            });
  }

  private void survey(Function<Table, List<Map<Column, Literal>>> solutions) {
    Random random = sketcher.restart(SETUP_SEED);
    reserve.addAll(admitted(sketch(SURVEYED, random)));
    for (Table source : Lists.filter(sources, source -> reserveWith(source) < SCARCE)) {
      List<Map<Column, Literal>> rows = solutions.apply(source);
      if (!rows.isEmpty()) {
        solved.put(source, rows);
      }
    }
    for (int round = 0;
        round < ROUNDS && sources.stream().anyMatch(source -> reserveWith(source) < SCARCE);
        round++) {
      reserve.addAll(admitted(sketch(SURVEYED, random)));
    }
  }

  private int reserveWith(Table source) {
    return Lists.filter(reserve, world -> !world.rows(source).isEmpty()).size();
  }

  /** The sources of which it found no row that meets the preconditions. */
  public List<Table> barren() {
    return Lists.filter(sources, source -> reserveWith(source) == 0);
  }

  /** The world that has no rows, if it meets the preconditions. */
  public Optional<World> empty() {
    return admitted(List.of(new Draft(sources).finish())).stream().findAny();
  }

  /**
   * A world that depends on the seed alone. Most have rows in every table.
   *
   * @throws NoSuchElementException if it knows no world at all, and so every source is {@link
   *     #barren}
   */
  public World draw(long seed) {
    Random random = sketcher.restart(seed);
    boolean sparse = random.nextInt(SPARSE_ONE_IN) == 0;
    List<World> found = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      for (World world : admitted(sketch(PER_ROUND, random))) {
        int filled = filled(world);
        if (filled == sources.size() || (sparse && filled > 0)) {
          return world;
        }
        found.add(world);
      }
    }
    List<World> spare = new ArrayList<>(reserve);
    Collections.shuffle(spare, random);
    return Collections.max(Lists.concat(found, spare), Comparator.comparingInt(this::filled));
  }

  /** Worlds of less {@link World#complexity} that still meet the preconditions, the least first. */
  public List<World> shrink(World world) {
    return new Shrinker(sketcher, this::admitted).step(world);
  }

  private int filled(World world) {
    return Lists.filter(sources, source -> !world.rows(source).isEmpty()).size();
  }

  private List<World> sketch(int count, Random random) {
    List<World> worlds = new ArrayList<>();
    while (worlds.size() < count) {
      if (!solved.isEmpty() && random.nextInt(4) > 0) {
        worlds.add(fromSolutions(random));
      } else {
        worlds.add(random.nextInt(LARGE_ONE_IN) == 0 ? sketcher.large() : sketcher.small());
      }
    }
    return worlds;
  }

  /** A few of the solver's rows, and rows made as usual for the other sources. */
  private World fromSolutions(Random random) {
    Map<Table, List<Map<Column, Literal>>> rows = new LinkedHashMap<>();
    for (Table source : sources) {
      List<Map<Column, Literal>> choices = solved.getOrDefault(source, List.of(Map.of()));
      List<Map<Column, Literal>> chosen = new ArrayList<>();
      for (int left = 1 + random.nextInt(3); left > 0; left--) {
        chosen.add(Assortment.oneOf(choices, random));
      }
      rows.put(source, chosen);
    }
    return sketcher.complete(new Seed(rows), false);
  }

  /** Those of some pruned worlds that meet the other preconditions too, in order. */
  private List<World> admitted(Collection<World> worlds) {
    if (probe == null) {
      return List.copyOf(worlds);
    }
    allowance.renew(Integer.MAX_VALUE);
    List<Answer> answers = Lists.filter(probe.ask(worlds, each -> false), each -> !each.raised());
    return Lists.filter(worlds, new HashSet<>(Lists.map(answers, Answer::world))::contains);
  }
}
