package dev.surety.testing;

import dev.surety.core.plan.Lists;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import javax.annotation.Nullable;

/** The rows by which two bags of the same columns differ. */
final class BagDifference {
  private static final MathContext DIGITS = new MathContext(12);

  /** Half a unit in the twelfth digit, at the least. */
  private static final double TOLERANCE = 5e-13;

  private static final int SHOWN = 20;

  private final Records missing;
  private final Records unexpected;

  BagDifference(Records expected, Records actual) {
    List<List<Object>> surplus = new ArrayList<>();

    List<List<Object>> lacking =
        cancel(expected.tuples(), actual.tuples(), BagDifference::rounded, surplus);
    // Neighbouring doubles round apart if a boundary lies between them.
    List<List<Object>> extra = new ArrayList<>();
    this.missing = expected.with(cancel(lacking, surplus, number -> 0, extra));
    this.unexpected = actual.with(extra);
  }

  /** Throws unless the bags are equal. */
  void assertNone(String complaint) {
    if (missing.size() + unexpected.size() > 0) {
      throw new AssertionError(
          complaint + list("missing", missing) + list("unexpected", unexpected));
    }
  }

  private static String list(String label, Records rows) {
    return rows.size() == 0 ? "" : "\n\n" + label + ":\n" + rows.text(SHOWN);
  }

  /**
   * Pairs off equal rows among those that fall in one bucket. Returns the expected rows that are
   * left over, and adds the actual ones to {@code surplus}.
   */
  private static List<List<Object>> cancel(
      List<List<Object>> expected,
      List<List<Object>> actual,
      Function<Double, Object> bucket,
      List<List<Object>> surplus) {
    Function<List<Object>, List<Object>> key =
        row -> Lists.map(row, cell -> isFloating(cell) ? bucket.apply(number(cell)) : cell);
    Map<List<Object>, Deque<List<Object>>> open = new LinkedHashMap<>();
    expected.forEach(
        row -> open.computeIfAbsent(key.apply(row), unused -> new ArrayDeque<>()).add(row));
    for (List<Object> row : actual) {
      Deque<List<Object>> alike = open.get(key.apply(row));
      if (alike == null || !removeMatch(alike, row)) {
        surplus.add(row);
      }
    }
    return Lists.flatMap(open.values(), rows -> rows);
  }

  private static boolean removeMatch(Deque<List<Object>> alike, List<Object> row) {
    for (Iterator<List<Object>> others = alike.iterator(); others.hasNext(); ) {
      List<Object> other = others.next();
      if (IntStream.range(0, row.size())
          .allMatch(
              i -> !isFloating(row.get(i)) || agree(number(row.get(i)), number(other.get(i))))) {
        others.remove();
        return true;
      }
    }
    return false;
  }

  private static boolean agree(double first, double second) {
    double relative = Math.abs(first - second) / Math.max(Math.abs(first), Math.abs(second));
    // Rounding is slow, and cannot join numbers that differ by ten units in the twelfth digit.
    return relative <= TOLERANCE || (!(relative > 1e-10) && rounded(first).equals(rounded(second)));
  }

  /** Equal for both zeros, and for any two NaNs. */
  private static Object rounded(double number) {
    return Double.isFinite(number)
        ? new BigDecimal(number, DIGITS).stripTrailingZeros()
        : (Object) number;
  }

  private static boolean isFloating(@Nullable Object cell) {
    return cell instanceof Double || cell instanceof Float;
  }

  private static double number(Object cell) {
    return ((Number) cell).doubleValue();
  }
}
