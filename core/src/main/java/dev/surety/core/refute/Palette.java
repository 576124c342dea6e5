package dev.surety.core.refute;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntFunction;

/**
 * The few values of which one world is made. Columns that meet draw from the same few, so that
 * joins match and ties and duplicates occur.
 */
final class Palette {
  private static final int BOLD_PERCENT = 30;

  /** If many columns vary at once, no row gets through all the joins and filters. */
  private static final double LIVELY_COLUMNS = 5;

  private final Fields fields;
  private final Random random;
  private final boolean large;
  private final boolean bold;

  /** The share of the columns, of those that the claim does not speak of, that are varied. */
  private final double lively;

  private final Map<Field, IntFunction<Literal>> cells = new HashMap<>();
  private final Map<List<Field>, IntFunction<Literal>> shared = new IdentityHashMap<>();

  /**
   * In a large world each column is constant or counts up, since that is all that many rows add.
   */
  Palette(Fields fields, Random random, boolean large) {
    this.fields = fields;
    this.random = random;
    this.large = large;
    this.bold = random.nextInt(100) < BOLD_PERCENT;
    this.lively = random.nextInt(3) == 0 ? 1 : LIVELY_COLUMNS / Math.max(1, fields.readCount());
  }

  Fields fields() {
    return fields;
  }

  Random random() {
    return random;
  }

  /** The row with this number. It need not meet any precondition on several columns. */
  List<Literal> row(Table table, int number) {
    return Lists.map(fields.of(table), field -> cell(field, number));
  }

  Literal cell(Field field, int row) {
    return field.isRead()
        ? cells.computeIfAbsent(field, this::choose).apply(row)
        : field.plainest();
  }

  /** Another value for a cell. */
  Literal other(Field field, List<Literal> row) {
    Literal own = row.get(field.index());
    Field partner = Assortment.oneOf(fields.relatedTo(field), random);
    Literal theirs = partner.table().equals(field.table()) ? row.get(partner.index()) : own;
    Literal start = Objects.requireNonNullElse(field.fit(theirs), own);
    switch (random.nextInt(8)) {
      case 0:
        return field.nullIfAdmitted();
      case 1:
        return start;
      case 2:
        return cell(field, random.nextInt(3));
      case 3:
      case 4:
        return field.pick(random, bold);
      default:
        return field.near(start, random);
    }
  }

  private IntFunction<Literal> choose(Field field) {
    if (field.isCentral() || random.nextDouble() < lively) {
      return varied(field);
    }
    IntFunction<Literal> values =
        shared.computeIfAbsent(
            fields.equalTo(field),
            group -> {
              Literal value = Assortment.oneOf(group, random).agreeable(random);
              return row -> value;
            });
    return row -> Objects.requireNonNullElse(field.fit(values.apply(row)), field.plainest());
  }

  private IntFunction<Literal> varied(Field field) {
    int chance = random.nextInt(100);
    List<Field> group = chance < 60 ? fields.relatedTo(field) : fields.equalTo(field);
    boolean joins = fields.equalTo(field).size() > 1;
    // All the sides of a join make the same choice, or they would seldom match.
    List<Field> key = joins && chance < 95 ? fields.equalTo(field) : List.of(field);
    IntFunction<Literal> common = shared.get(key);
    if (common == null) {
      common = chance < 95 ? shared.get(group) : null;
      common = common != null ? common : values(Assortment.oneOf(group, random), joins);
      shared.putIfAbsent(group, common);
      shared.put(key, common);
    }
    IntFunction<Literal> values = common;
    boolean nulls = random.nextInt(100) < (field.isCentral() || field.wantsNull() ? 25 : 12);
    Literal missing = nulls ? field.nullIfAdmitted() : field.plainest();
    List<Field> alone = List.of(field);

    return row -> {
      if (nulls && missing.isNull() && random.nextInt(5) < 3) {
        return missing;
      }
      Literal value = field.fit(values.apply(row));
      return value != null
          ? value
          : shared.computeIfAbsent(alone, own -> values(field, joins)).apply(row);
    };
  }

  private IntFunction<Literal> values(Field field, boolean joins) {
    List<Literal> values = new ArrayList<>(List.of(field.pick(random, bold)));
    int chance = random.nextInt(100);
    if (values.get(0).isNull() || chance < (joins || large ? 45 : 25)) {
      return row -> values.get(0);
    }
    if (large || chance >= 85) {
      Assortment.Step step =
          random.nextInt(3) < (large ? 2 : 1)
              ? value -> field.assortment().after(value, 1)
              : field.assortment().step(random);
      return row -> progress(field, values, step, row);
    }
    for (int more = chance < 70 ? 1 : 2; more > 0; more--) {
      Literal last = values.get(values.size() - 1);
      values.add(random.nextBoolean() ? field.near(last, random) : field.pick(random, bold));
    }
    return row -> Assortment.oneOf(values, random);
  }

  private static Literal progress(Field field, List<Literal> known, Assortment.Step step, int row) {
    while (known.size() <= row) {
      Literal next = field.fit(step.from(known.get(known.size() - 1)));
      known.add(next != null ? next : known.get(0));
    }
    return known.get(row);
  }
}
