package dev.surety.core.facts;

import dev.surety.core.contract.RowCondition;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.core.value.Grid;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** Writes what is known of a column as clauses. */
final class Descriptions {
  /** Longer lists of values are given by their bounds. */
  private static final int MAX_LISTED = 12;

  private static final int MAX_REFERENCES = 3;

  /** A bound is shown only if the type reaches this many times further. */
  private static final BigDecimal MARGIN = BigDecimal.valueOf(4);

  /** Bounds beyond this come from the types of operands, not from what a contract or query says. */
  private static final BigDecimal HUGE = BigDecimal.valueOf(2_000_000_000);

  /** The most digits in a bound that a person would write. */
  private static final int ROUND_DIGITS = 3;

  private static final int MAX_FLOAT_LENGTH = 12;
  private static final int FLOAT_DECIMALS = 3;

  /** Times are shown within the years 1001 to 9000, in days from 1970. */
  private static final Range USUAL_DAYS = Range.of(-353_920, 2_568_020);

  private static final BigDecimal MICROS_PER_DAY = BigDecimal.valueOf(86_400_000_000L);

  private Descriptions() {}

  static List<String> of(RelationFacts rows, Column column, Predicate<Table> canBeNamed) {
    ValueSet set = rows.values(column);
    String name = column.toString();
    if (set.isEmpty()) {
      return List.of();
    }
    if (set.withNull(false).isEmpty()) {
      return List.of(name + " IS NULL");
    }
    String where = set.mayBeNull() ? " where " + name + " IS NOT NULL" : "";
    return Lists.concat(
        set.mayBeNull() ? List.of() : List.of(RowCondition.notNull(column).text()),
        Lists.map(conditions(name, set), condition -> condition + where),
        references(rows, column, canBeNamed));
  }

  private static List<String> conditions(String name, ValueSet set) {
    Type type = set.type();
    Range range = set.range();
    Set<Literal> members = set.members();
    if (range == null || !(type.hasRange() || type.is(Type.Kind.VARCHAR))) {
      return List.of();
    }
    if (type.is(Type.Kind.BOOLEAN)) {
      // Alone and bare, this name is a clause of its own.
      String alone = Names.fold(name).equals("deterministic") ? Names.quote(name) : name;
      return range.isPoint() ? List.of(set.mayBeTrue() ? alone : "NOT " + name) : List.of();
    }
    if (members != null && members.size() <= MAX_LISTED && set.isFinite()) {
      String listed = String.join(", ", Lists.map(sorted(members), Descriptions::text));
      // No clause can hold a NUL character.
      if (listed.indexOf('\0') < 0) {
        return List.of(name + (members.size() == 1 ? " = " + listed : " IN (" + listed + ")"));
      }
    }
    if (type.is(Type.Kind.VARCHAR)) {
      boolean limited = range.high().longValue() < ValueSet.MAX_LENGTH / 2;
      return bounds("length(" + name + ")", Type.BIGINT, range, !set.mayBeZero(), limited);
    }
    return numberConditions(name, set, range);
  }

  private static List<Literal> sorted(Set<Literal> members) {
    List<Literal> sorted = new ArrayList<>(members);
    sorted.sort(
        Comparator.comparing(each -> Objects.requireNonNullElse(each.number(), BigDecimal.ZERO)));
    return sorted;
  }

  private static List<String> numberConditions(String name, ValueSet set, Range range) {
    boolean hasLow = !set.mayBe(ValueSet.Special.NEGATIVE_INFINITY);
    // NaN is above every number.
    boolean hasHigh =
        !set.mayBe(ValueSet.Special.POSITIVE_INFINITY) && !set.mayBe(ValueSet.Special.NAN);
    Type type = set.type();
    Range shown =
        type.isFloating()
            ? new Range(
                plainAbove(type, range.low().negate()).negate(), plainAbove(type, range.high()))
            : range;
    List<String> result = new ArrayList<>(bounds(name, type, shown, hasLow, hasHigh));
    if (set.type().isNumeric() && !set.mayBeZero() && range.contains(BigDecimal.ZERO)) {
      result.add(name + " <> 0");
    }
    if (set.type().isFloating() && set.isFinite()) {
      result.add("isfinite(" + name + ")");
    }
    return result;
  }

  /** An upper bound on floats, moved up if neither it nor its neighbour is a short number. */
  private static BigDecimal plainAbove(Type type, BigDecimal bound) {
    if (bound.abs().compareTo(HUGE) > 0
        || text(type, bound).length() <= MAX_FLOAT_LENGTH
        || text(type, Grid.above(type, bound)).length() <= MAX_FLOAT_LENGTH) {
      return bound;
    }
    BigDecimal rounded = bound.setScale(FLOAT_DECIMALS, RoundingMode.CEILING);
    return rounded.signum() == 0 ? Grid.below(type, rounded) : Grid.nearest(type, rounded);
  }

  private static List<String> bounds(
      String name, Type type, Range range, boolean hasLow, boolean hasHigh) {
    BigDecimal low = range.low();
    BigDecimal high = range.high();
    boolean showLow = hasLow && isTelling(type, low, type.min());
    boolean showHigh = hasHigh && isTelling(type, high, type.max());
    String above = bound(name, ">", type, low, Grid.below(type, low));
    String below = bound(name, "<", type, high, Grid.above(type, high));
    if (showLow && showHigh && above.contains(name + " >= ") && below.contains(name + " <= ")) {
      return List.of(
          range.isPoint()
              ? name + " = " + text(type, low)
              : name + " BETWEEN " + text(type, low) + " AND " + text(type, high));
    }
    return Lists.concat(
        showLow ? List.of(above) : List.of(), showHigh ? List.of(below) : List.of());
  }

  /** Compares with the bound or, strictly, with the value beyond it, if that is much plainer. */
  private static String bound(
      String name, String comparison, Type type, BigDecimal bound, BigDecimal beyond) {
    if (!type.is(Type.Kind.INTEGER)
        && beyond.abs().compareTo(type.max()) < 0
        && text(type, beyond).length() + 1 < text(type, bound).length()) {
      return name + " " + comparison + " " + text(type, beyond);
    }
    return name + " " + comparison + "= " + text(type, bound);
  }

  private static boolean isTelling(Type type, BigDecimal bound, BigDecimal end) {
    if (type.isTemporal()) {
      return USUAL_DAYS.contains(
          type.is(Type.Kind.DATE) ? bound : bound.divideToIntegralValue(MICROS_PER_DAY));
    }
    if (bound.compareTo(end) == 0) {
      return false;
    }
    boolean round = bound.stripTrailingZeros().precision() <= ROUND_DIGITS;
    return round
        || (bound.abs().compareTo(HUGE) < 0
            && bound.abs().multiply(MARGIN).compareTo(type.max()) < 0);
  }

  private static String text(Type type, BigDecimal number) {
    return text(Literal.of(type, number));
  }

  /**
   * DuckDB reads a number with a point as a DECIMAL, which need not convert to the nearest float.
   */
  private static String text(Literal literal) {
    String text = LiteralText.sql(literal);
    boolean risky = literal.type().isFloating() && text.length() > 8 && !text.contains("e");
    if (literal.type().is(Type.Kind.FLOAT) && (risky || text.contains("e"))) {
      return "FLOAT " + LiteralText.quote(text);
    }
    return risky ? text + "e0" : text;
  }

  private static List<String> references(
      RelationFacts rows, Column column, Predicate<Table> canBeNamed) {
    Column root = rows.row.root(column);
    Narrowing present = rows.row.narrowing();
    present.assume(Exprs.isNotNull(root), Sets.TRUE);
    Set<String> found = new LinkedHashSet<>();
    for (Inclusion inclusion : Lists.filter(rows.inclusions, each -> canBeNamed.test(each.table))) {
      for (Expr target : inclusion.targetsOf(root)) {
        if (found.size() < MAX_REFERENCES
            && target instanceof Column
            && isReferable(rows, inclusion.table, (Column) target)
            && (inclusion.guard.stream().allMatch(each -> Sets.isTrue(present.values(each)))
                || rows.row.where(Exprs.isNotNull(root)).holds(inclusion.guard))) {
          found.add(column + " references " + tableName(inclusion.table) + "(" + target + ")");
        }
      }
    }
    return List.copyOf(found);
  }

  /** Every column is included in the one that it was read from. Only a key is worth naming. */
  private static boolean isReferable(RelationFacts rows, Table table, Column column) {
    RelationFacts target = rows.row.analysis.facts().ofTableIfAtHand(table);
    return target != null
        && target.dependencies.stream().anyMatch(each -> each.from.equals(List.of(column)))
        && target.narrowed(Exprs.isNotNull(column)).isKey(List.of(column));
  }

  private static String tableName(Table table) {
    return String.join(
        ".", Lists.map(List.of(table.name().split("\\.", -1)), Names::quoteIfNeeded));
  }
}
