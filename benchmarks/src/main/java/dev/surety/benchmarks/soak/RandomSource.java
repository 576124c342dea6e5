package dev.surety.benchmarks.soak;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import javax.annotation.Nullable;

/** A source with random types and preconditions, and rows that meet them. */
final class RandomSource {
  private static final List<Type> INTEGERS =
      List.of(
          Type.INTEGER,
          Type.INTEGER,
          Type.INTEGER,
          Type.BIGINT,
          Type.BIGINT,
          Type.TINYINT,
          Type.SMALLINT,
          Type.UTINYINT);
  private static final List<Type> OTHERS =
      List.of(
          Type.decimal(9, 2),
          Type.decimal(4, 1),
          Type.decimal(18, 3),
          Type.DOUBLE,
          Type.DOUBLE,
          Type.VARCHAR,
          Type.VARCHAR,
          Type.DATE);

  /** How many rows are drawn for each one wanted, since the preconditions turn many away. */
  private static final int SURPLUS = 6;

  final Table table;
  final List<Claim> requires = new ArrayList<>();
  private final List<Term> columns;

  /**
   * The first columns of every source are id, k, a and b: a key, a reference and a range, perhaps.
   */
  RandomSource(String name, List<RandomSource> earlier, Dice dice) {
    Type range = dice.pick(dice.oneIn(4) ? OTHERS : INTEGERS);
    table =
        new Table(
            name,
            Lists.zip(
                List.of("id", "k", "a", "b", "u", "v"),
                List.of(
                    dice.pick(INTEGERS),
                    dice.pick(INTEGERS),
                    range,
                    range,
                    dice.pick(OTHERS),
                    dice.pick(OTHERS)),
                Column::new));
    columns = Term.of(table.columns());
    // Preconditions that one row meets do not contradict each other.
    List<List<Object>> example =
        List.of(
            Lists.map(
                columns,
                column ->
                    Objects.requireNonNull(
                        Cells.normal(plain(column.kind, column.sql.equals("b"))))));
    Claims claims = new Claims(dice, columns, List.of(), List.of());
    requires.addAll(
        Lists.filter(
            Lists.concat(
                ofColumns(dice), ofRows(dice, claims), dice.times(dice.below(3), claims::next)),
            claim ->
                claim.breaking(example, unused -> example).isEmpty()
                    && !claim.text.matches("max_rows.*\\)|\\w+ (=|IS NULL).*")));
    if (!dice.oneIn(3)) {
      RandomSource parent = earlier.isEmpty() ? this : dice.pick(earlier);
      requires.add(
          (dice.oneIn(5)
                  ? Claim.references(
                      List.of(column(1), column(0)),
                      parent.table.name(),
                      List.of(column(0), column(1)))
                  : Claim.references(List.of(column(1)), parent.table.name(), List.of(column(0))))
              .where(dice.oneIn(6) ? claims.condition() : Condition.TRUE));
    }
    if (dice.oneIn(12)) {
      requires.add(
          earlier.isEmpty() || dice.oneIn(2)
              ? Claim.maxRows(dice.between(1, 5))
              : Claim.sameCount(dice.pick(earlier).table.name()));
    }
  }

  private static Object plain(Kind kind, boolean greater) {
    int step = greater ? 2 : 1;
    switch (kind) {
      case TEXT:
        return greater ? "b" : "a";
      case DATE:
        return Cells.ORDINARY_DAY.plusDays(step);
      case DOUBLE:
        return (double) step;
      default:
        return BigDecimal.valueOf(step);
    }
  }

  private List<Claim> ofColumns(Dice dice) {
    List<Claim> claims = new ArrayList<>();
    for (Term term : columns) {
      Operand column = Operand.column(columns, term);
      Condition present = Condition.isNull(column, false);
      if (dice.oneIn(2)) {
        claims.add(Claim.always(present));
      }
      if (term.kind.isNumeric() && !dice.oneIn(3)) {
        IntFunction<Operand> number =
            n ->
                Operand.constant(
                    term.kind == Kind.DOUBLE ? (Object) (double) n : BigDecimal.valueOf(n));
        Condition low =
            Condition.compare(
                column,
                dice.pick(">=", ">=", ">"),
                number.apply(dice.pick(List.of(0, 0, 0, 1, -2, -10))));
        Condition high =
            Condition.compare(
                column,
                "<=",
                number.apply(term.sql.equals("id") ? 5000 : dice.pick(List.of(3, 10, 10, 100))));
        claims.add(Claim.always(dice.oneIn(5) ? low : low.and(high)).where(present));
      }
    }
    return claims;
  }

  private List<Claim> ofRows(Dice dice, Claims claims) {
    List<Claim> found = new ArrayList<>();
    if (!dice.oneIn(4)) {
      found.add(
          Claim.unique(
                  dice.oneIn(4)
                      ? List.of(column(1), column(dice.pick(List.of(0, 2))))
                      : List.of(column(0)))
              .where(dice.oneIn(6) ? claims.condition() : Condition.TRUE));
    }
    if (dice.oneIn(3)) {
      found.add(
          Claim.always(Condition.compare(column(2), dice.pick("<", "<="), column(3)))
              .where(dice.oneIn(2) ? Condition.isNull(column(3), false) : Condition.TRUE));
    }
    if (dice.oneIn(4)) {
      found.add(Claim.disjoint(column(2), column(3), List.of(column(1))));
    }
    return found;
  }

  private Operand column(int position) {
    return Operand.column(columns, columns.get(position));
  }

  /**
   * At most {@code count} rows, which meet the preconditions unless one asks for more rows.
   *
   * @param wild whether values at the edges of their types are common
   */
  List<List<Object>> rows(
      int count, boolean wild, Map<String, List<List<Object>>> earlier, Dice dice) {
    List<List<Object>> drawn = new ArrayList<>();
    while (drawn.size() < count * SURPLUS) {
      List<Object> like = drawn.isEmpty() || !dice.oneIn(4) ? null : drawn.get(drawn.size() - 1);
      List<Object> row = new ArrayList<>();
      for (Column column : table.columns()) {
        int spread = row.isEmpty() ? Math.max(4, 2 * count) : 4;
        row.add(
            like != null && !dice.oneIn(5)
                ? like.get(row.size())
                : cell(column.type(), spread, wild, dice));
      }
      drawn.add(row);
    }
    List<List<Object>> admitted = admitted(drawn, earlier);
    return admitted(admitted.subList(0, Math.min(count, admitted.size())), earlier);
  }

  @Nullable
  private static Object cell(Type type, int spread, boolean wild, Dice dice) {
    if (dice.oneIn(6)) {
      return null;
    }
    Object value =
        dice.oneIn(wild ? 3 : 40)
            ? Cells.extreme(type, dice)
            : Cells.ordinary(Kind.of(type).orElseThrow(), spread, dice);
    return type.isExact() ? ((BigDecimal) value).max(type.min()).min(type.max()) : value;
  }

  private List<List<Object>> admitted(
      List<List<Object>> rows, Map<String, List<List<Object>>> earlier) {
    List<List<Object>> kept = new ArrayList<>(rows);
    boolean changed = true;
    while (changed) {
      changed = false;
      for (Claim claim : requires) {
        Set<List<Object>> breaking = Collections.newSetFromMap(new IdentityHashMap<>());
        breaking.addAll(claim.breaking(kept, name -> earlier.getOrDefault(name, kept)));
        changed |= kept.removeIf(breaking::contains);
      }
    }
    return kept;
  }

  @Override
  public String toString() {
    return "table "
        + table.name()
        + "("
        + declarations()
        + "): "
        + String.join("; ", Lists.map(requires, claim -> claim.text));
  }

  String declarations() {
    return String.join(
        ", ", Lists.map(table.columns(), column -> column.name() + " " + column.type().sql()));
  }
}
