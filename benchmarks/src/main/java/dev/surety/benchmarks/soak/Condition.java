package dev.surety.benchmarks.soak;

import dev.surety.core.plan.Lists;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/**
 * A condition on one row: its SQL, and a test of whether it is TRUE that owes nothing to Surety.
 */
final class Condition {
  static final Condition TRUE = new Condition("TRUE", row -> true);

  private static final Map<String, IntPredicate> COMPARISONS =
      Map.of(
          "=",
          sign -> sign == 0,
          "<>",
          sign -> sign != 0,
          "<",
          sign -> sign < 0,
          "<=",
          sign -> sign <= 0,
          ">",
          sign -> sign > 0,
          ">=",
          sign -> sign >= 0);

  final String sql;
  private final Predicate<List<Object>> test;

  private Condition(String sql, Predicate<List<Object>> test) {
    this.sql = sql;
    this.test = test;
  }

  static Condition isNull(Operand operand, boolean wanted) {
    return new Condition(
        operand.sql + (wanted ? " IS NULL" : " IS NOT NULL"),
        row -> (operand.on(row) == null) == wanted);
  }

  static Condition compare(Operand left, String comparison, Operand right) {
    IntPredicate accepts = Objects.requireNonNull(COMPARISONS.get(comparison));
    return new Condition(
        left.sql + " " + comparison + " " + right.sql,
        row -> {
          Object one = left.on(row);
          Object other = right.on(row);
          return one != null && other != null && accepts.test(Cells.compare(one, other));
        });
  }

  static Condition in(Operand operand, List<Object> values) {
    Set<Object> members = new HashSet<>(Lists.map(values, Cells::normal));
    return new Condition(
        operand.sql + " IN (" + String.join(", ", Lists.map(values, Cells::sql)) + ")",
        row -> members.contains(Cells.normal(operand.on(row))));
  }

  Condition and(Condition other) {
    return new Condition(sql + " AND " + other.sql, test.and(other.test));
  }

  Condition or(Condition other) {
    return new Condition("(" + sql + " OR " + other.sql + ")", test.or(other.test));
  }

  boolean isTrue(List<Object> row) {
    return test.test(row);
  }
}
