package dev.surety.core.prove;

import dev.surety.core.contract.MaxRows;
import dev.surety.core.contract.RowCondition;
import dev.surety.core.facts.Facts;
import dev.surety.core.hazard.AggregateHazard;
import dev.surety.core.hazard.Hazard;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import javax.annotation.Nullable;

/** Round bounds on the columns behind a hazard, as wide as will still rule it out. */
final class Bounds {
  /** Among more columns than this, each is not tried alone. */
  private static final int FEW = 3;

  private static final List<BigDecimal> LADDER = ladder();
  private static final BigDecimal GENEROUS = BigDecimal.TEN.pow(9);

  /**
   * Only to get a bound above this is the last limit on rows, which real tables do pass, worth it.
   */
  private static final BigDecimal MEAGRE = BigDecimal.valueOf(10_000);

  private static final List<Long> ROW_LIMITS =
      List.of(1_000_000_000_000L, 1_000_000_000L, 10_000_000L);

  private final Map<Column, Table> tables = new LinkedHashMap<>();
  private final Map<Column, BigDecimal> lows = new HashMap<>();
  private final Map<Column, BigDecimal> highs = new HashMap<>();
  private final Map<Table, Long> rowLimits = new LinkedHashMap<>();

  /**
   * 1 to 9 times each power of ten up to a billion, where a digit matters, and then powers alone.
   */
  private static List<BigDecimal> ladder() {
    List<BigDecimal> steps = new ArrayList<>();
    for (int power = 0; power <= 38; power++) {
      for (int digit = 1; digit <= (power < 9 ? 9 : 1); digit++) {
        steps.add(BigDecimal.valueOf(digit).scaleByPowerOfTen(power));
      }
    }
    for (int power : List.of(50, 75, 100, 150, 200, 250, 300)) {
      steps.add(BigDecimal.ONE.scaleByPowerOfTen(power));
    }
    return List.copyOf(steps);
  }

  /**
   * Bounds under which the facts rule the hazard out, or null. {@code prover} has the bounds found
   * so far.
   */
  @Nullable
  static Bounds find(Hazard hazard, Lineage lineage, Prover prover) {
    Lineage.Trace trace = lineage.trace(hazard.operands());
    List<Lineage.Leaf> leaves =
        Lists.filter(trace.leaves, leaf -> leaf.column().type().isNumeric());
    Predicate<Bounds> suffices =
        bounds -> hazard.isRuledOut(prover.assuming(bounds.asClauses()).facts());
    boolean growsWithRows = trace.growsWithRows || hazard instanceof AggregateHazard;
    List<Table> tables = growsWithRows ? lineage.tables() : List.of();
    Bounds rowsAlone = uniform(List.of(), GENEROUS, tables, ROW_LIMITS.get(0));
    if (growsWithRows && suffices.test(rowsAlone)) {
      return rowsAlone.loosened(suffices, prover);
    }
    Long rows =
        growsWithRows
            ? rowLimit(
                (magnitude, limit) -> suffices.test(uniform(leaves, magnitude, tables, limit)))
            : null;
    BigDecimal magnitude =
        widest(leaves, each -> suffices.test(uniform(leaves, each, tables, rows)));
    Bounds found = magnitude == null ? null : uniform(leaves, magnitude, tables, rows);
    return found == null || empties(hazard, found, prover)
        ? null
        : found.loosened(suffices, prover);
  }

  /**
   * The loosest limit on rows, or none, that leaves generous room for the values; else the
   * tightest.
   */
  @Nullable
  private static Long rowLimit(BiPredicate<BigDecimal, Long> suffices) {
    if (suffices.test(GENEROUS, null)) {
      return null;
    }
    if (suffices.test(GENEROUS, ROW_LIMITS.get(0))) {
      return ROW_LIMITS.get(0);
    }
    return ROW_LIMITS.get(suffices.test(MEAGRE, ROW_LIMITS.get(1)) ? 1 : 2);
  }

  /** Bounds that shut out every row that a filter lets through cannot be what the data is like. */
  private static boolean empties(Hazard hazard, Bounds bounds, Prover prover) {
    Facts bounded = prover.assuming(bounds.asClauses()).facts();
    return Plans.nodes(hazard.context()).stream()
        .anyMatch(
            node ->
                node instanceof Filter
                    && node != hazard.context()
                    && bounded.of(node).maxRows() == 0
                    && prover.facts().of(node).maxRows() > 0);
  }

  /** The highest step of the ladder that is enough, by bisection. */
  @Nullable
  private static BigDecimal widest(List<Lineage.Leaf> leaves, Predicate<BigDecimal> suffices) {
    BigDecimal ceiling =
        leaves.stream()
            .map(leaf -> leaf.column().type().max())
            .max(Comparator.naturalOrder())
            .orElse(GENEROUS);
    List<BigDecimal> steps = Lists.filter(LADDER, step -> step.compareTo(ceiling) <= 0);
    int low = -1;
    int high = steps.size();
    while (high - low > 1) {
      int middle = (low + high) / 2;
      if (suffices.test(steps.get(middle))) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low < 0 ? null : steps.get(low);
  }

  private static Bounds uniform(
      List<Lineage.Leaf> leaves, BigDecimal magnitude, List<Table> tables, @Nullable Long rows) {
    Bounds bounds = new Bounds();
    for (Lineage.Leaf leaf : leaves) {
      bounds.tables.put(leaf.column(), leaf.table());
      bounds.lows.put(leaf.column(), magnitude.negate());
      bounds.highs.put(leaf.column(), magnitude);
    }
    if (rows != null) {
      tables.forEach(table -> bounds.rowLimits.put(table, rows));
    }
    return bounds;
  }

  /**
   * Drops each bound that is known already or is not needed. A column that cannot be negative may
   * need no more.
   */
  private Bounds loosened(Predicate<Bounds> suffices, Prover prover) {
    tables.forEach(
        (column, table) -> {
          ValueSet known = prover.facts().ofTable(table).values(column);
          lows.computeIfPresent(column, (key, low) -> isImplied(known, low, true) ? null : low);
          highs.computeIfPresent(
              column, (key, high) -> isImplied(known, high, false) ? null : high);
        });
    // Joins on keys add no rows, so it is mostly the tables with the values whose rows count.
    dropIfSpare(
        rowLimits,
        Lists.filter(rowLimits.keySet(), table -> !tables.containsValue(table)),
        suffices);
    if (!dropIfSpare(lows, List.copyOf(lows.keySet()), suffices)) {
      dropIfSpare(highs, List.copyOf(highs.keySet()), suffices);
    }
    for (Column column :
        tables.size() > 1 && tables.size() <= FEW ? tables.keySet() : Set.<Column>of()) {
      dropIfSpare(lows, List.of(column), suffices);
      dropIfSpare(highs, List.of(column), suffices);
    }
    for (Table table :
        rowLimits.size() <= 2 * FEW ? List.copyOf(rowLimits.keySet()) : List.<Table>of()) {
      dropIfSpare(rowLimits, List.of(table), suffices);
    }
    return this;
  }

  private <K, V> boolean dropIfSpare(Map<K, V> limits, List<K> keys, Predicate<Bounds> suffices) {
    Map<K, V> before = new LinkedHashMap<>(limits);
    boolean dropped =
        limits.keySet().removeAll(keys)
            && lows.size() + highs.size() + rowLimits.size() > 0
            && suffices.test(this);
    if (!dropped) {
      limits.clear();
      limits.putAll(before);
    }
    return dropped;
  }

  private static boolean isImplied(ValueSet known, BigDecimal bound, boolean isLow) {
    Range range = known.range();
    if (isLow) {
      return !known.mayBe(ValueSet.Special.NEGATIVE_INFINITY)
          && (range == null || range.low().compareTo(bound) >= 0);
    }
    return !known.mayBe(ValueSet.Special.POSITIVE_INFINITY)
        && !known.mayBe(ValueSet.Special.NAN)
        && (range == null || range.high().compareTo(bound) <= 0);
  }

  /**
   * The same bounds on other columns, which stand in the order of those that these were found for.
   */
  Bounds movedTo(List<Lineage.Leaf> leaves) {
    Bounds moved = new Bounds();
    moved.rowLimits.putAll(rowLimits);
    Iterator<Column> own = tables.keySet().iterator();
    for (Lineage.Leaf leaf : Lists.filter(leaves, each -> each.column().type().isNumeric())) {
      Column column = own.hasNext() ? own.next() : leaf.column();
      moved.tables.put(leaf.column(), leaf.table());
      moved.lows.compute(leaf.column(), (key, absent) -> lows.get(column));
      moved.highs.compute(leaf.column(), (key, absent) -> highs.get(column));
    }
    return moved;
  }

  /** Adds other bounds, keeping the tighter of two. */
  void tighten(Bounds other) {
    tables.putAll(other.tables);
    other.lows.forEach((column, low) -> lows.merge(column, low, BigDecimal::max));
    other.highs.forEach((column, high) -> highs.merge(column, high, BigDecimal::min));
    other.rowLimits.forEach((table, rows) -> rowLimits.merge(table, rows, Math::min));
  }

  /**
   * Whether it takes several columns, and one is bounded more tightly than its owner has declared.
   */
  boolean overridesDeclared(Prover prover) {
    List<Column> bounded = Lists.filter(tables.keySet(), this::limits);
    return tables.size() > 1
        && bounded.stream()
            .anyMatch(
                column -> {
                  Range known =
                      prover
                          .facts()
                          .ofTable(Objects.requireNonNull(tables.get(column)))
                          .values(column)
                          .range();
                  return known != null && known.magnitude().compareTo(column.type().max()) < 0;
                });
  }

  boolean limits(Column column) {
    return lows.containsKey(column) || highs.containsKey(column);
  }

  /** The bounds as clauses that are built directly, which is quick enough to try many. */
  Preconditions asClauses() {
    return write(
        (table, column) -> {
          List<Expr> tests = new ArrayList<>();
          Type type = column.type();
          BigDecimal low = lows.get(column);
          BigDecimal high = highs.get(column);
          if (low != null && low.compareTo(type.min()) >= 0) {
            tests.add(Exprs.compare(">=", column, Literal.of(type, low)));
          }
          if (high != null && high.compareTo(type.max()) <= 0) {
            tests.add(Exprs.compare("<=", column, Literal.of(type, high)));
          }
          return tests.isEmpty()
              ? Preconditions.NONE
              : Preconditions.of(
                  table, new RowCondition(text(column), Exprs.isNotNull(column), Exprs.and(tests)));
        });
  }

  /** The bounds as a user would write them, each for the rows that pass its column's filters. */
  Preconditions asText(Drafts drafts, Function<Column, List<Expr>> filters) {
    return write(
        (table, column) ->
            drafts.read(
                table,
                text(column),
                Lists.concat(filters.apply(column), List.of(Exprs.isNotNull(column)))));
  }

  private Preconditions write(BiFunction<Table, Column, Preconditions> clause) {
    List<Preconditions> all = new ArrayList<>();
    tables.forEach(
        (column, table) ->
            all.add(limits(column) ? clause.apply(table, column) : Preconditions.NONE));
    rowLimits.forEach(
        (table, rows) ->
            all.add(
                Preconditions.of(
                    table, new MaxRows("max_rows(" + rows + ")", Literal.TRUE, rows))));
    return Drafts.all(all);
  }

  private String text(Column column) {
    BigDecimal low = lows.get(column);
    BigDecimal high = highs.get(column);
    if (low != null && high != null) {
      return column + " BETWEEN " + figure(column, low) + " AND " + figure(column, high);
    }
    return low != null
        ? column + " >= " + figure(column, low)
        : column + " <= " + figure(column, Objects.requireNonNull(high));
  }

  /** An exponent makes a literal a DOUBLE, so exact columns get all the digits. */
  private static String figure(Column column, BigDecimal number) {
    return column.type().isFloating()
        ? LiteralText.sql(Literal.of(Type.DOUBLE, number))
        : number.toPlainString();
  }
}
