package dev.surety.core.plan;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/**
 * A DuckDB type. Those that Surety does not reason about are {@link Kind#OTHER}, and pass through.
 */
public final class Type {
  /** The families of types. */
  public enum Kind {
    BOOLEAN,
    INTEGER,
    DECIMAL,
    FLOAT,
    DOUBLE,
    VARCHAR,
    DATE,
    TIMESTAMP,
    TIMESTAMPTZ,
    INTERVAL,
    OTHER
  }

  public static final Type BOOLEAN =
      new Type(Kind.BOOLEAN, "BOOLEAN", BigDecimal.ZERO, BigDecimal.ONE);
  public static final Type TINYINT = signed("TINYINT", 8);
  public static final Type SMALLINT = signed("SMALLINT", 16);
  public static final Type INTEGER = signed("INTEGER", 32);
  public static final Type BIGINT = signed("BIGINT", 64);
  public static final Type HUGEINT = signed("HUGEINT", 128);
  public static final Type UTINYINT = unsigned("UTINYINT", 8);
  public static final Type USMALLINT = unsigned("USMALLINT", 16);
  public static final Type UINTEGER = unsigned("UINTEGER", 32);
  public static final Type UBIGINT = unsigned("UBIGINT", 64);
  public static final Type UHUGEINT = unsigned("UHUGEINT", 128);
  public static final Type FLOAT = symmetric(Kind.FLOAT, "FLOAT", new BigDecimal(Float.MAX_VALUE));
  public static final Type DOUBLE =
      symmetric(Kind.DOUBLE, "DOUBLE", new BigDecimal(Double.MAX_VALUE));
  public static final Type VARCHAR = unordered(Kind.VARCHAR, "VARCHAR");
  public static final Type DATE = symmetric(Kind.DATE, "DATE", INTEGER.max);
  public static final Type TIMESTAMP = symmetric(Kind.TIMESTAMP, "TIMESTAMP", BIGINT.max);
  public static final Type TIMESTAMPTZ = timestampTz("UTC");
  public static final Type INTERVAL = unordered(Kind.INTERVAL, "INTERVAL");

  private static final Pattern DECIMAL_NAME = Pattern.compile("DECIMAL\\((\\d+), ?(\\d+)\\)");
  private static final Map<String, Type> BY_NAME =
      Stream.of(
              BOOLEAN,
              TINYINT,
              SMALLINT,
              INTEGER,
              BIGINT,
              HUGEINT,
              UTINYINT,
              USMALLINT,
              UINTEGER,
              UBIGINT,
              UHUGEINT,
              FLOAT,
              DOUBLE,
              VARCHAR,
              DATE,
              TIMESTAMP,
              TIMESTAMPTZ,
              INTERVAL)
          .collect(Collectors.toUnmodifiableMap(Type::sql, type -> type));

  private final Kind kind;
  private final String sql;
  private final BigDecimal min;
  private final BigDecimal max;
  private final String zone;

  private Type(Kind kind, String sql, BigDecimal min, BigDecimal max, String zone) {
    this.kind = kind;
    this.sql = sql;
    this.min = min;
    this.max = max;
    this.zone = zone;
  }

  private Type(Kind kind, String sql, BigDecimal min, BigDecimal max) {
    this(kind, sql, min, max, "UTC");
  }

  private static Type signed(String name, int bits) {
    BigDecimal half = new BigDecimal(BigInteger.TWO.pow(bits - 1));
    return new Type(Kind.INTEGER, name, half.negate(), half.subtract(BigDecimal.ONE));
  }

  private static Type unsigned(String name, int bits) {
    return new Type(
        Kind.INTEGER,
        name,
        BigDecimal.ZERO,
        new BigDecimal(BigInteger.TWO.pow(bits).subtract(BigInteger.ONE)));
  }

  private static Type symmetric(Kind kind, String name, BigDecimal max) {
    return new Type(kind, name, max.negate(), max);
  }

  private static Type unordered(Kind kind, String name) {
    return new Type(kind, name, BigDecimal.ZERO, BigDecimal.ZERO);
  }

  public static Type decimal(int precision, int scale) {
    BigDecimal max = new BigDecimal(BigInteger.TEN.pow(precision).subtract(BigInteger.ONE), scale);
    return symmetric(Kind.DECIMAL, "DECIMAL(" + precision + "," + scale + ")", max);
  }

  /** TIMESTAMPTZ in a project whose time zone is {@code zone}, on which its functions depend. */
  public static Type timestampTz(String zone) {
    return new Type(
        Kind.TIMESTAMPTZ, "TIMESTAMP WITH TIME ZONE", BIGINT.max.negate(), BIGINT.max, zone);
  }

  /** The type that DuckDB's DESCRIBE prints as {@code name}. Aliases are DuckDB's to resolve. */
  public static Type named(String name) {
    Type known = BY_NAME.get(name);
    if (known != null) {
      return known;
    }
    Matcher decimal = DECIMAL_NAME.matcher(name);
    return decimal.matches()
        ? decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)))
        : unordered(Kind.OTHER, name);
  }

  public Kind kind() {
    return kind;
  }

  /** The name as DuckDB prints and reads it. */
  public String sql() {
    return sql;
  }

  /** The least value of a type that {@link #hasRange}; finite for floats, -infinity for times. */
  public BigDecimal min() {
    return min;
  }

  /** The greatest value of a type that {@link #hasRange}; finite for floats, infinity for times. */
  public BigDecimal max() {
    return max;
  }

  /** The digits of a DECIMAL. */
  public int precision() {
    return max.precision();
  }

  /** The digits after the point of a DECIMAL; zero for any other type. */
  public int scale() {
    return max.scale();
  }

  /** The time zone in which a TIMESTAMPTZ is read. */
  public String zone() {
    return zone;
  }

  public boolean is(Kind other) {
    return kind == other;
  }

  /** An integer or a DECIMAL. */
  public boolean isExact() {
    return kind == Kind.INTEGER || kind == Kind.DECIMAL;
  }

  public boolean isFloating() {
    return kind == Kind.FLOAT || kind == Kind.DOUBLE;
  }

  public boolean isNumeric() {
    return isExact() || isFloating();
  }

  /** A DATE, counted in days from 1970, or a timestamp, counted in microseconds. */
  public boolean isTemporal() {
    return kind == Kind.DATE || kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMPTZ;
  }

  /** Whether the values stand on a number line. FALSE is 0 and TRUE is 1. */
  public boolean hasRange() {
    return isNumeric() || isTemporal() || kind == Kind.BOOLEAN;
  }

  /** A list, struct, map or the like, whose comparisons follow rules of their own for NULL. */
  public boolean isNested() {
    return kind == Kind.OTHER
        && (sql.endsWith("]")
            || sql.equals("VARIANT")
            || (sql.endsWith(")") && !sql.startsWith("ENUM")));
  }

  /** Whether equal values cannot be told apart, unlike -0.0 and 0.0, or 1 month and 30 days. */
  public boolean equalMeansIdentical() {
    return kind == Kind.OTHER
        ? !isNested() && !sql.equals("TIME WITH TIME ZONE") && !sql.contains("COLLATE")
        : !isFloating() && kind != Kind.INTERVAL;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Type
        && sql.equals(((Type) other).sql)
        && zone.equals(((Type) other).zone);
  }

  @Override
  public int hashCode() {
    return sql.hashCode();
  }

  @Override
  public String toString() {
    return sql;
  }
}
