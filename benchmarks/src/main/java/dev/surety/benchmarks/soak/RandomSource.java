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
import java.util.regex.Pattern;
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
  private static final int SURPLUS = 2;

  /** Preconditions that would leave a source with hardly a row. */
  private static final Pattern TOO_NARROW =
      Pattern.compile("(max_rows|unique\\(\\w\\)|disjoint|\\w+ (=|IS NULL))(?!.* where .*[=<>]).*");

  final Table table;
  final List<Claim> requires = new ArrayList<>();
  private final List<Term> columns;
  private final String parent;

  /** A row that meets the preconditions, which shows that they do not contradict each other. */
  private final List<Object> example;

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
    example = Lists.map(columns, column -> plain(column.kind, column.sql.equals("b")));
    Claims claims = new Claims(dice, columns, List.of(), List.of());
    List<Claim> odd =
        Lists.filter(
            dice.times(dice.below(3), claims::next),
            claim -> !TOO_NARROW.matcher(claim.text).matches());
    requires.addAll(
        Lists.filter(
            Lists.concat(ofColumns(dice), ofRows(dice, claims), odd),
            claim -> admits(claim, example)));
    parent = earlier.isEmpty() ? name : dice.pick(earlier).table.name();
    if (!dice.oneIn(earlier.isEmpty() ? 2 : 4)) {
      List<Operand> pair = List.of(column(0), column(1));
      Claim reference =
          dice.oneIn(8)
              ? Claim.references(pair, parent, pair)
              : Claim.references(List.of(column(1)), parent, List.of(column(0)));
      requires.add(reference.where(dice.oneIn(6) ? claims.condition() : Condition.TRUE));
    }
    if (dice.oneIn(20)) {
      requires.add(
          earlier.isEmpty() || dice.oneIn(2)
              ? Claim.maxRows(dice.between(2, 6))
              : Claim.sameCount(parent));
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
                number.apply(dice.pick(List.of(0, 0, 0, 0, 1, -2, -10))));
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
    List<List<Object>> parents = earlier.getOrDefault(parent, drawn);
    while (drawn.size() < count * SURPLUS + Math.min(count, 10)) {
      boolean twin = !drawn.isEmpty() && dice.oneIn(4);
      List<Object> row = new ArrayList<>(twin ? drawn.get(drawn.size() - 1) : example);
      for (int i = 0; i < row.size(); i++) {
        Type type = table.columns().get(i).type();
        for (int tries = 0; tries < 3 && (!twin || dice.oneIn(5)); tries++) {
          Object before =
              row.set(
                  i,
                  cell(
                      type, i == 0 ? 2 + drawn.size() : dice.oneIn(8) ? 2 + count : 4, wild, dice));
          if (i == 1 && !parents.isEmpty() && dice.oneIn(2)) {
            row.set(i, fitted(dice.pick(parents).get(0), type));
          }
          if (requires.stream().allMatch(claim -> admits(claim, row))) {
            break;
          }
          row.set(i, before);
        }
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
    return fitted(value, type);
  }

  @Nullable
  private static Object fitted(@Nullable Object value, Type type) {
    return value instanceof BigDecimal
        ? ((BigDecimal) value).max(type.min()).min(type.max())
        : value;
  }

  /** Whether one row meets a claim, other tables apart. */
  private static boolean admits(Claim claim, List<Object> row) {
    return claim.target != null || claim.breaking(List.of(row), unused -> List.of()).isEmpty();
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

  /** Whether these tables, which include this source's, meet its preconditions. */
  boolean isMetBy(Map<String, List<List<Object>>> tables) {
    List<List<Object>> rows = Objects.requireNonNull(tables.get(table.name()));
    return requires.stream().allMatch(claim -> claim.breaking(rows, tables::get).isEmpty());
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
