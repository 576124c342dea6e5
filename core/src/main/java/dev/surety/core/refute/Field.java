package dev.surety.core.refute;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import javax.annotation.Nullable;

/** One column of a source, with the values to try in it that its own preconditions admit. */
final class Field {
  private static final int PLAIN_VALUES = 8;

  private final Table table;
  private final int index;
  private final Usage usage;
  private final Assortment assortment;
  private final List<RowRule> rules;
  private final Literal nothing;
  private final Map<Literal, Boolean> admitted = new HashMap<>();
  @Nullable private Literal plainest;
  @Nullable private Shelves shelves;

  /** The rules speak of this column alone. */
  Field(Table table, int index, Usage usage, List<RowRule> rules) {
    this.table = table;
    this.index = index;
    this.usage = usage;
    this.rules = rules;
    Type type = table.columns().get(index).type();
    this.assortment = Assortment.of(type, usage);
    this.nothing = Literal.nullOf(type);
  }

  /** The admitted part of the assortment. A column that nothing reads seldom needs it. */
  private final class Shelves {
    final List<Literal> named = likely(assortment.named());
    final List<Literal> beside = likely(assortment.beside());
    final List<Literal> extreme = new ArrayList<>(likely(assortment.extreme()));
    final List<Literal> plain = new ArrayList<>(likely(assortment.plain()));

    /** For each filter, values that pass it. */
    final List<List<Literal>> passing = new ArrayList<>();

    Shelves() {
      List<Literal> all = List.copyOf(new LinkedHashSet<>(Lists.concat(named, plain, beside)));
      if (plain.size() < 2) {
        Comparator<Literal> plainer = Comparator.comparingInt(new Plainness()::cost);
        all.stream().sorted(plainer).limit(PLAIN_VALUES).forEach(plain::add);
      }
      if (!all.isEmpty() && type().hasRange()) {
        // Where preconditions cut off the extremes of the type, their own bounds take over.
        extreme.add(Collections.min(all, QuickCheck::compare));
        extreme.add(Collections.max(all, QuickCheck::compare));
      }
      for (QuickCheck.Reader filter : usage.filters()) {
        passing.add(Lists.filter(all, value -> filter.isTrue(List.of(value))));
      }
    }
  }

  Table table() {
    return table;
  }

  int index() {
    return index;
  }

  Column column() {
    return table.columns().get(index);
  }

  Type type() {
    return nothing.type();
  }

  boolean isRead() {
    return usage.isRead();
  }

  boolean isCentral() {
    return usage.isCentral();
  }

  /** Whether some filter lets NULL pass, as IS NULL does. */
  boolean wantsNull() {
    return usage.filters().stream().anyMatch(filter -> filter.isTrue(List.of(nothing)));
  }

  Assortment assortment() {
    return assortment;
  }

  /** NULL, or the plainest value if the column must have one. */
  Literal nullIfAdmitted() {
    return admits(nothing) ? nothing : plainest();
  }

  List<Literal> replace(List<Literal> row, Literal value) {
    List<Literal> changed = new ArrayList<>(row);
    changed.set(index, value);
    return changed;
  }

  /** False only if the value is known to break a precondition. */
  boolean admits(Literal value) {
    return rules.isEmpty()
        || admitted.computeIfAbsent(
            value, key -> rules.stream().noneMatch(rule -> rule.isBrokenBy(everywhere(key))));
  }

  /** The value in this column's type, if it is likely to be admitted. */
  @Nullable
  Literal fit(@Nullable Literal value) {
    Literal fitted = value == null ? null : Fit.to(type(), value);
    if (fitted == null || !admits(fitted)) {
      return null;
    }
    for (RowRule rule : rules) {
      if (rule.isInDoubt(everywhere(fitted))) {
        return null;
      }
    }
    return fitted;
  }

  private List<Literal> everywhere(Literal value) {
    return Collections.nCopies(table.columns().size(), value);
  }

  private List<Literal> likely(List<Literal> values) {
    return Assortment.present(values, this::fit);
  }

  /** NULL if no other value is known to be admitted. */
  Literal plainest() {
    if (plainest == null) {
      List<Literal> plain = assortment.plain();
      Literal first = plain.isEmpty() ? null : fit(plain.get(0));
      plainest = first != null ? first : plain().stream().findFirst().orElse(nothing);
    }
    return plainest;
  }

  /** The plainest first. */
  List<Literal> plain() {
    return shelves().plain;
  }

  /** All the values that are listed. */
  List<Literal> listed() {
    Shelves all = shelves();
    return List.copyOf(
        new LinkedHashSet<>(Lists.concat(all.plain, all.named, all.beside, all.extreme)));
  }

  /** A value other than NULL, if there is one. A bold pick is often an extreme. */
  Literal pick(Random random, boolean bold) {
    Shelves all = shelves();
    for (int attempt = 0; attempt < 4; attempt++) {
      int chance = random.nextInt(100);
      Literal value;
      if (bold && random.nextInt(100) < (isCentral() ? 60 : 30)) {
        value = chance < 70 ? oneOf(all.extreme, random) : oneOf(all.beside, random);
      } else if (!all.passing.isEmpty() && random.nextInt(100) < (isCentral() ? 50 : 80)) {
        value = early(Assortment.oneOf(all.passing, random), random);
      } else if (chance < 35) {
        value = early(all.plain, random);
      } else if (chance < 65) {
        value = oneOf(all.named, random);
      } else {
        value = chance < 85 ? oneOf(all.beside, random) : fit(assortment.any(random));
      }
      if (value != null) {
        return value;
      }
    }
    return plainest();
  }

  /** A value that is likely to pass the filters on this column. */
  Literal agreeable(Random random) {
    Shelves all = shelves();
    List<Literal> values =
        all.passing.isEmpty() ? all.named : Assortment.oneOf(all.passing, random);
    return Objects.requireNonNullElse(early(values, random), plainest());
  }

  /** A value like this one, or else any. */
  Literal near(Literal value, Random random) {
    Literal near = value.isNull() ? null : fit(assortment.step(random).from(value));
    return near != null ? near : pick(random, false);
  }

  /** A value that is likely to differ from that of any other number. */
  Literal numbered(int number, Random random) {
    Literal value = plainest().isNull() ? null : fit(assortment.after(plainest(), number));
    return value != null ? value : pick(random, false);
  }

  private Shelves shelves() {
    if (shelves == null) {
      shelves = new Shelves();
    }
    return shelves;
  }

  @Nullable
  private static Literal oneOf(List<Literal> values, Random random) {
    return values.isEmpty() ? null : Assortment.oneOf(values, random);
  }

  @Nullable
  private static Literal early(List<Literal> values, Random random) {
    double chance = random.nextDouble();
    return values.isEmpty() ? null : values.get((int) (chance * chance * values.size()));
  }
}
