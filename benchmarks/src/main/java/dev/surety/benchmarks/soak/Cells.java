package dev.surety.benchmarks.soak;

import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import javax.annotation.Nullable;

/**
 * Values as the checks hold them: null, BigDecimal, Double, String, LocalDate or Boolean. Values
 * that SQL calls equal are equal objects, and they compare in SQL's order.
 */
final class Cells {
  static final LocalDate ORDINARY_DAY = LocalDate.of(2024, 2, 28);

  private static final List<String> TEXTS = List.of("a", "b", "1", "ab", "");
  private static final List<String> ODD_TEXTS =
      List.of("A", " a ", "01", "-1", "1.5", "é", "ß", "a%", "a'b", "128", "2024-02-29", "nan");
  private static final List<Double> ODD_DOUBLES =
      List.of(
          Double.NaN,
          Double.POSITIVE_INFINITY,
          Double.NEGATIVE_INFINITY,
          -0.0,
          0.1,
          Double.MAX_VALUE,
          -Double.MAX_VALUE,
          Double.MIN_VALUE,
          0x1p53,
          0x1p31,
          1e-200,
          Math.nextDown(1.0));
  private static final List<LocalDate> ODD_DAYS =
      List.of(
          LocalDate.of(1, 1, 1),
          LocalDate.of(9999, 12, 31),
          LocalDate.EPOCH,
          LocalDate.of(2023, 12, 31),
          LocalDate.of(2024, 1, 31));

  private Cells() {}

  /** One of about {@code spread} neighbouring values, so that keys match and ties occur. */
  static Object ordinary(Kind kind, int spread, Dice dice) {
    int step = dice.oneIn(10) ? -dice.between(1, 2) : dice.below(spread);
    switch (kind) {
      case INTEGER:
        return BigDecimal.valueOf(step);
      case DECIMAL:
        return BigDecimal.valueOf(step * 5L, 1);
      case DOUBLE:
        return step * 0.5;
      case TEXT:
        return dice.pick(TEXTS);
      case DATE:
        return ORDINARY_DAY.plusDays(step);
      default:
        return dice.oneIn(2);
    }
  }

  /** A value at an edge of its type. */
  static Object extreme(Type type, Dice dice) {
    switch (type.kind()) {
      case DOUBLE:
        return dice.pick(ODD_DOUBLES);
      case VARCHAR:
        return dice.pick(ODD_TEXTS);
      case DATE:
        return dice.pick(ODD_DAYS);
      default:
        BigDecimal unit = BigDecimal.ONE.movePointLeft(type.scale());
        return dice.pick(
            List.of(
                type.min(),
                type.max(),
                type.min().add(unit),
                type.max().subtract(unit),
                unit,
                BigDecimal.TEN));
    }
  }

  /** The one form of a value that JDBC or a generator gave. */
  @Nullable
  static Object normal(@Nullable Object value) {
    if (value instanceof Double) {
      return (Double) value + 0.0;
    }
    return value instanceof Number ? new BigDecimal(value.toString()).stripTrailingZeros() : value;
  }

  /** Compares two values of one kind. */
  static int compare(Object left, Object right) {
    if (left instanceof BigDecimal) {
      return ((BigDecimal) left).compareTo((BigDecimal) right);
    }
    if (left instanceof Double) {
      return Double.compare((Double) left + 0.0, (Double) right + 0.0);
    }
    return left instanceof LocalDate
        ? ((LocalDate) left).compareTo((LocalDate) right)
        : left.toString().compareTo(right.toString());
  }

  static String sql(@Nullable Object value) {
    if (value instanceof BigDecimal) {
      return ((BigDecimal) value).toPlainString();
    }
    if (value instanceof Double) {
      return "'" + value + "'::DOUBLE";
    }
    if (value instanceof LocalDate) {
      int year = ((LocalDate) value).getYear();
      return year >= 1 && year <= 9999
          ? "DATE '" + value + "'"
          : "(DATE '1970-01-01' + " + ((LocalDate) value).toEpochDay() + ")";
    }
    return value instanceof String
        ? "'" + ((String) value).replace("'", "''").replace("\0", "' || chr(0) || '") + "'"
        : String.valueOf(value).toUpperCase(Locale.ROOT);
  }

  /** The SQL of a value of exactly this type. */
  static String typed(@Nullable Object value, Type type) {
    return "CAST("
        + sql(value instanceof BigDecimal ? sql(value) : value)
        + " AS "
        + type.sql()
        + ")";
  }

  static Literal literal(Type type, @Nullable Object value) {
    return value instanceof LocalDate
        ? Literal.of(type, ((LocalDate) value).toEpochDay())
        : new Literal(type, value);
  }
}
