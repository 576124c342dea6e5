package dev.surety.core.refute;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/** Makes worlds, of which most meet the preconditions: afresh, from a seed, or from another. */
final class Sketcher {
  /** The numbers of rows to try where the claim names none, as for a sum of bounded values. */
  private static final List<Integer> MANY = List.of(5, 6, 7, 8, 11, 13, 21, 32, 51, 101);

  /** A long way on, which for a date is the same day of the same month. */
  private static final int DAYS_IN_FOUR_YEARS = 1461;

  private final Constraints constraints;
  private final Fields fields;
  private final List<Table> sources;
  private final List<Integer> counts;
  private final Random random;

  /** The hints know the claim, and learn the preconditions here. */
  Sketcher(Scope scope, Hints hints, Replay replay, long seed) {
    this.random = new Random(seed);
    this.sources = scope.sources();
    this.constraints = new Constraints(scope);
    hints.preconditions(constraints::needsEngine);
    if (!constraints.undecided().isEmpty()) {
      Fields untaught = new Fields(sources, hints, constraints);
      Screening.teach(constraints.undecided(), untaught, replay, random);
    }
    this.fields = new Fields(sources, hints, constraints);
    this.counts = Lists.filter(hints.counts(), count -> count > 2);
  }

  Fields fields() {
    return fields;
  }

  Constraints constraints() {
    return constraints;
  }

  /** Makes what follows depend on this seed alone, and returns the source of its choices. */
  Random restart(long seed) {
    random.setSeed(seed);
    return random;
  }

  /** Whether the claim names a number of rows that small worlds do not reach. */
  boolean needsLargeWorlds() {
    return !counts.isEmpty();
  }

  /** Up to {@code count} new worlds, which it adds to those seen; fewer if they are large. */
  static List<World> draw(int count, Set<World> seen, Supplier<World> maker) {
    List<World> worlds = new ArrayList<>();
    for (long made = 0, cells = 0; made < count && cells < 60L * count; made++) {
      World world = maker.get();
      cells += world.cells();
      if (seen.add(world)) {
        worlds.add(world);
      }
    }
    return worlds;
  }

  /** A world with up to five rows in a table, and mostly one if there are many tables. */
  World small() {
    int most = Assortment.oneOf(List.of(1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 5), random);
    int tables = Math.max(1, sources.size());
    return fill(
        false,
        source -> {
          if (random.nextInt(tables == 1 ? 50 : 3 * tables) == 0) {
            return 0;
          }
          if (tables == 1) {
            return most;
          }
          return random.nextInt(tables) < 3 ? 1 + random.nextInt(most) : 1;
        });
  }

  /** A world in which one table has many rows. */
  World large() {
    boolean named = needsLargeWorlds() && random.nextInt(5) > 0;
    int count =
        named
            ? Assortment.oneOf(counts, random) + Math.min(1, random.nextInt(4))
            : Assortment.oneOf(MANY, random);
    int chosen = random.nextInt(Math.max(1, sources.size()));
    return fill(
        count > 6,
        source -> source.equals(sources.get(chosen)) ? count : Math.min(1, random.nextInt(8)));
  }

  private World fill(boolean large, ToIntFunction<Table> sizes) {
    Palette palette = new Palette(fields, random, large);
    Draft draft = new Draft(sources);
    for (Table source : sources) {
      for (int row = 0, size = sizes.applyAsInt(source); row < size; row++) {
        draft.rows(source).add(palette.row(source, row));
      }
      if (draft.rows(source).size() > 1 && random.nextInt(3) == 0) {
        chain(draft, source);
      }
    }
    return constraints.mend(draft, palette, true);
  }

  /** Where two columns of a table are joined, links each row to the one before, as in a tree. */
  private void chain(Draft draft, Table source) {
    List<Field> read = fields.read(source);
    if (read.isEmpty()) {
      return;
    }
    Field link = Assortment.oneOf(read, random);
    List<Field> keys =
        Lists.filter(fields.equalTo(link), key -> key != link && key.table().equals(source));
    if (keys.isEmpty()) {
      return;
    }
    Field key = Assortment.oneOf(keys, random);
    Literal previous = link.nullIfAdmitted();
    for (int row = 0; row < draft.rows(source).size(); row++) {
      draft.set(link, row, previous);
      draft.set(key, row, key.numbered(row + 1, random));
      previous = Objects.requireNonNullElse(link.fit(draft.get(key, row)), previous);
    }
  }

  /** The rows of a seed, filled up with the plainest values or with any. */
  World complete(Seed seed, boolean plainly) {
    Palette palette = new Palette(fields, random, false);
    Draft draft = new Draft(sources);
    for (Table source : sources) {
      List<List<Literal>> rows = draft.rows(source);
      for (Map<Column, Literal> known :
          merge(source, seed.rows().getOrDefault(source, List.of()))) {
        rows.add(
            Lists.map(
                fields.of(source),
                field -> {
                  Literal given = known.get(field.column());
                  Literal value = given == null ? null : Fit.to(field.type(), given);
                  if (value != null && field.admits(value)) {
                    return value;
                  }
                  return plainly ? field.plainest() : palette.cell(field, rows.size());
                }));
      }
    }
    return constraints.mend(draft, palette, !plainly && random.nextBoolean());
  }

  /** A seed may describe one row twice, as when a table is joined to itself. */
  private List<Map<Column, Literal>> merge(Table source, List<Map<Column, Literal>> rows) {
    List<Map<Column, Literal>> merged = new ArrayList<>();
    for (Map<Column, Literal> row : rows) {
      Optional<Map<Column, Literal>> same =
          merged.stream().filter(each -> constraints.identifies(source, each, row)).findFirst();
      same.ifPresentOrElse(
          each -> row.forEach(each::putIfAbsent), () -> merged.add(new HashMap<>(row)));
    }
    return merged;
  }

  /** The world after a few small changes. */
  World vary(World world) {
    Palette palette = new Palette(fields, random, false);
    Draft draft = new Draft(world);
    for (int changes = 1 + random.nextInt(3); changes > 0 && !sources.isEmpty(); changes--) {
      change(draft, Assortment.oneOf(sources, random), palette);
    }
    return constraints.mend(draft, palette, false);
  }

  /** Adds all the rows of a table again, moved on in one column, so that a pattern occurs twice. */
  private void repeat(Draft draft, Field field) {
    List<List<Literal>> rows = draft.rows(field.table());
    Assortment.Step step =
        random.nextBoolean()
            ? field.assortment().step(random)
            : value -> field.assortment().after(value, DAYS_IN_FOUR_YEARS);
    for (List<Literal> row : List.copyOf(rows)) {
      Literal value = row.get(field.index());
      Literal moved = value.isNull() ? null : field.fit(step.from(value));
      rows.add(moved == null ? row : field.replace(row, moved));
    }
  }

  private void change(Draft draft, Table source, Palette palette) {
    List<List<Literal>> rows = draft.rows(source);
    int chance = random.nextInt(100);
    if (rows.isEmpty() || chance < 8) {
      rows.add(palette.row(source, rows.size()));
      return;
    }
    int row = random.nextInt(rows.size());
    if (chance < 14) {
      rows.remove(row);
      return;
    }
    if (chance < 24 && rows.size() <= 3 && !fields.read(source).isEmpty()) {
      repeat(draft, Assortment.oneOf(fields.read(source), random));
      return;
    }
    if (chance < 46) {
      rows.add(rows.get(row));
      row = rows.size() - 1;
    }
    List<Field> read = fields.read(source);
    if (chance < 30 || read.isEmpty()) {
      return;
    }
    Field field = Assortment.oneOf(read, random);
    field = field.isCentral() ? field : Assortment.oneOf(read, random);
    Literal before = draft.get(field, row);
    Literal after = palette.other(field, rows.get(row));
    if (chance < 80) {
      draft.set(field, row, after);
    } else if (chance < 90) {
      draft.map(fields.equalTo(field), value -> value.equals(before) ? after : value);
    } else {
      Field other = Assortment.oneOf(fields.relatedTo(field), random);
      int size = draft.rows(other.table()).size();
      Literal theirs = size == 0 ? null : field.fit(draft.get(other, random.nextInt(size)));
      draft.set(field, row, theirs == null ? after : theirs);
    }
  }
}
