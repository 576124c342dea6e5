package dev.surety.core.refute;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Table;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;

/** Makes a world that shows something smaller and plainer, trying many changes in each round. */
final class Shrinker {
  private static final int MAX_ROUNDS = 10;
  private static final int MAX_CELLS = 6000;

  /** Up to so many rows, every subset is tried, and each cell is changed by itself. */
  private static final int FEW_ROWS = 6;

  private static final int VARIANTS = 24;

  private final Sketcher sketcher;
  private final Fields fields;
  private final Constraints constraints;
  private final Function<Collection<World>, List<World>> showing;
  private final Plainness plainness = new Plainness();

  /** The function picks those of some worlds that still show it. */
  Shrinker(Sketcher sketcher, Function<Collection<World>, List<World>> showing) {
    this.sketcher = sketcher;
    this.fields = sketcher.fields();
    this.constraints = sketcher.constraints();
    this.showing = showing;
  }

  /** Each world on the way, from the plainest back to the start. */
  List<World> shrink(World start) {
    Deque<World> trail = new ArrayDeque<>(List.of(start));
    Set<World> seen = new HashSet<>(trail);
    while (trail.element().size() > FEW_ROWS) {
      Candidates candidates = new Candidates(trail.element(), seen);
      removeManyRows(trail.element(), candidates);
      List<World> fewer = plainness.sort(showing.apply(candidates.worlds));
      if (fewer.isEmpty()) {
        break;
      }
      trail.push(fewer.get(0));
    }
    List<Draft> combined = List.of();
    int rows = Integer.MAX_VALUE;
    for (int round = 0; round < MAX_ROUNDS; round++) {
      World best = trail.element();
      Candidates candidates = new Candidates(best, seen);
      combined.forEach(candidates::offer);
      if (best.size() <= FEW_ROWS) {
        removeFewRows(best, best.size() < rows, candidates);
      }
      rows = best.size();
      simplifyValues(best, candidates);
      if (rows > FEW_ROWS) {
        removeManyRows(best, candidates);
      }
      List<World> better = plainness.sort(showing.apply(candidates.worlds));
      if (better.isEmpty()) {
        break;
      }
      trail.push(better.get(0));
      combined = combine(best, better);
    }
    return List.copyOf(trail);
  }

  /** The worlds that are one step plainer and still show it, the plainest first. */
  List<World> step(World world) {
    Candidates candidates = new Candidates(world, new HashSet<>());
    if (world.size() <= FEW_ROWS) {
      removeFewRows(world, false, candidates);
    } else {
      removeManyRows(world, candidates);
    }
    simplifyValues(world, candidates);
    return plainness.sort(showing.apply(candidates.worlds));
  }

  /** The worlds of one round: new ones, plainer than the best, as many as there is room for. */
  private final class Candidates {
    private final List<World> worlds = new ArrayList<>();
    private final Set<World> seen;
    private final long cost;
    private int room;

    Candidates(World best, Set<World> seen) {
      this.seen = seen;
      this.cost = plainness.cost(best);
      this.room = Math.max(MAX_CELLS, 6 * best.cells());
    }

    boolean isFull() {
      return room <= 0;
    }

    void offer(Draft draft) {
      if (!isFull()) {
        World world = constraints.prune(draft, fields);
        room -= 1 + world.cells();
        if (plainness.cost(world) < cost && seen.add(world)) {
          worlds.add(world);
        }
      }
    }
  }

  /** With {@code varied}, also tries whether other values can do without a row. */
  private void removeFewRows(World world, boolean varied, Candidates candidates) {
    int size = world.size();
    for (int subset = 0; subset < (1 << size) - 1; subset++) {
      int kept = subset;
      candidates.offer(keep(world, row -> (kept >> row & 1) != 0));
    }
    for (int i = 0; varied && size > 2 && i < VARIANTS; i++) {
      int left = i % size;
      candidates.offer(new Draft(sketcher.vary(keep(world, row -> row != left).finish())));
    }
  }

  /** Leaves out the last row of a table, ever shorter ends, random parts, and single rows. */
  private void removeManyRows(World world, Candidates candidates) {
    int size = world.size();
    int start = 0;
    for (List<List<Literal>> rows : world.tables().values()) {
      int last = start + rows.size() - 1;
      candidates.offer(keep(world, row -> row != last));
      start = last + 1;
    }
    for (int length = size / 2; length > 1; length /= 2) {
      int end = size - length;
      candidates.offer(keep(world, row -> row < end));
    }
    for (int count = 1; count <= FEW_ROWS; count++) {
      int end = count;
      candidates.offer(keep(world, row -> row < end));
    }
    Random random = new Random(size);
    for (int i = 0; i < VARIANTS; i++) {
      int quarters = 1 + i % 3;
      candidates.offer(keep(world, row -> random.nextInt(4) < quarters));
      int left = i;
      candidates.offer(keep(world, row -> row != left));
    }
  }

  /** Rows are numbered through all the tables. */
  private Draft keep(World world, IntPredicate kept) {
    Draft draft = new Draft(fields.sources());
    int number = 0;
    for (Table source : fields.sources()) {
      for (List<Literal> row : world.rows(source)) {
        if (kept.test(number++)) {
          draft.rows(source).add(row);
        }
      }
    }
    constraints.releaseOrphans(draft, fields);
    return draft;
  }

  private void simplifyValues(World world, Candidates candidates) {
    List<Field> all = Lists.flatMap(fields.sources(), fields::of);
    Set<List<Field>> groups = new LinkedHashSet<>(Lists.map(all, fields::relatedTo));
    groups.addAll(Lists.map(all, fields::equalTo));
    groups.addAll(Lists.map(all, List::of));
    groups.removeIf(
        group -> values(world, group).stream().allMatch(group.get(0).plainest()::equals));
    for (List<Field> group : groups) {
      if (!candidates.isFull()) {
        simplifyTogether(world, group, candidates);
      }
    }
    for (List<Field> group : groups) {
      for (Literal value : values(world, group)) {
        for (Literal plainer : candidates.isFull() ? List.<Literal>of() : plainer(group, value)) {
          candidates.offer(changed(world, group, each -> each.equals(value) ? plainer : each));
        }
      }
    }
    for (Field field : world.size() <= FEW_ROWS ? all : List.<Field>of()) {
      simplifyCells(world, field, candidates);
    }
  }

  /** Makes the values equal; renumbers them in their order; moves them, keeping their distances. */
  private void simplifyTogether(World world, List<Field> group, Candidates candidates) {
    Field first = group.get(0);
    Literal plainest = first.plainest();
    candidates.offer(changed(world, group, value -> plainest));
    List<Literal> values = new ArrayList<>(Lists.filter(values(world, group), v -> !v.isNull()));
    if (values.size() < 2 || plainest.isNull()) {
      return;
    }
    values.sort(QuickCheck::compare);
    Map<Literal, Literal> renumbered = new HashMap<>();
    Map<Literal, Literal> moved = new HashMap<>();
    for (Literal value : values) {
      Literal next = first.assortment().after(plainest, renumbered.size());
      renumbered.put(value, Objects.requireNonNullElse(next, value));
      moved.put(
          value, Objects.requireNonNullElse(Fit.moved(value, values.get(0), plainest), value));
    }
    candidates.offer(changed(world, group, value -> renumbered.getOrDefault(value, value)));
    candidates.offer(changed(world, group, value -> moved.getOrDefault(value, value)));
  }

  /** Changes one of several equal cells. */
  private void simplifyCells(World world, Field field, Candidates candidates) {
    List<Literal> cells = Lists.map(world.rows(field.table()), row -> row.get(field.index()));
    for (int row = 0; row < cells.size() && !candidates.isFull(); row++) {
      Literal value = cells.get(row);
      if (Collections.frequency(cells, value) > 1 && !value.equals(field.plainest())) {
        for (Literal plainer : plainer(List.of(field), value)) {
          Draft draft = new Draft(world);
          draft.set(field, row, plainer);
          candidates.offer(draft);
        }
      }
    }
  }

  private List<Literal> plainer(List<Field> group, Literal value) {
    Field field = group.get(0);
    Literal own = Fit.to(field.type(), value);
    int cost = plainness.cost(value);
    List<Literal> listed = new ArrayList<>(field.isRead() ? field.listed() : field.plain());
    listed.sort(Comparator.comparingInt(plainness::cost));
    List<Literal> others = new ArrayList<>(listed.subList(0, Math.min(12, listed.size())));
    others.add(field.nullIfAdmitted());
    if (own != null && !own.isNull()) {
      others.addAll(field.assortment().rounded(own));
    }
    return Lists.filter(
        Assortment.present(others, field::fit), each -> plainness.cost(each) < cost);
  }

  private static Set<Literal> values(World world, List<Field> group) {
    Set<Literal> values = new LinkedHashSet<>();
    for (Field field : group) {
      world.rows(field.table()).forEach(row -> values.add(row.get(field.index())));
    }
    return values;
  }

  private static Draft changed(World world, List<Field> group, UnaryOperator<Literal> change) {
    Draft draft = new Draft(world);
    draft.map(group, change);
    return draft;
  }

  /** Changes that worked one by one may work together: the best, then the best two, and so on. */
  private List<Draft> combine(World before, List<World> better) {
    List<Draft> drafts = new ArrayList<>();
    World sum = better.get(0);
    for (World other : better) {
      if (!sameShape(before, other) || !sameShape(before, sum)) {
        continue;
      }
      Draft draft = new Draft(sum);
      if (adopt(draft, before, other)) {
        drafts.add(draft);
        sum = draft.finish();
      }
    }
    Collections.reverse(drafts);
    return drafts;
  }

  /** Copies the cells in which {@code other} differs, unless one of them has changed already. */
  private boolean adopt(Draft draft, World before, World other) {
    for (Field field : Lists.flatMap(fields.sources(), fields::of)) {
      for (int row = 0; row < before.rows(field.table()).size(); row++) {
        Literal old = before.rows(field.table()).get(row).get(field.index());
        Literal theirs = other.rows(field.table()).get(row).get(field.index());
        if (!theirs.equals(old)) {
          if (!draft.get(field, row).equals(old)) {
            return false;
          }
          draft.set(field, row, theirs);
        }
      }
    }
    return true;
  }

  private boolean sameShape(World first, World second) {
    return fields.sources().stream()
        .allMatch(source -> first.rows(source).size() == second.rows(source).size());
  }
}
