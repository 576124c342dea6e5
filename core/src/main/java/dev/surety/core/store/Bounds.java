package dev.surety.core.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.core.plan.Literal;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;
import javax.annotation.Nullable;

/**
 * What is sure of the values of one column in some rows. The bounds hold in DuckDB's order, in
 * which NaN is the greatest double, and need not be reached.
 */
public final class Bounds {
  public static final Bounds UNKNOWN = new Bounds(null, null, true);

  @Nullable private final Literal low;
  @Nullable private final Literal high;
  private final boolean mayBeNull;

  public Bounds(@Nullable Literal low, @Nullable Literal high, boolean mayBeNull) {
    this.low = low;
    this.high = high;
    this.mayBeNull = mayBeNull;
  }

  /** No value is below this. */
  public Optional<Literal> low() {
    return Optional.ofNullable(low);
  }

  /** No value is above this. */
  public Optional<Literal> high() {
    return Optional.ofNullable(high);
  }

  public boolean mayBeNull() {
    return mayBeNull;
  }

  /** False only if no value, NULL included, lies in both. */
  public boolean mayOverlap(Bounds other) {
    return (mayBeNull && other.mayBeNull) || !(below(high, other.low) || below(other.high, low));
  }

  /** Bounds of the values of both. */
  public Bounds span(Bounds other) {
    return new Bounds(
        low == null || other.low == null ? null : outer(low, other.low, -1),
        high == null || other.high == null ? null : outer(high, other.high, 1),
        mayBeNull || other.mayBeNull);
  }

  @Nullable
  private static Literal outer(Literal one, Literal other, int direction) {
    OptionalInt order = compare(one, other);
    if (order.isEmpty()) {
      return null;
    }
    return order.getAsInt() * direction >= 0 ? one : other;
  }

  private static boolean below(@Nullable Literal one, @Nullable Literal other) {
    return one != null && other != null && compare(one, other).orElse(0) < 0;
  }

  private static OptionalInt compare(Literal one, Literal other) {
    Object left = one.value();
    Object right = other.value();
    if (left instanceof String && right instanceof String) {
      return OptionalInt.of(
          Integer.signum(
              Arrays.compareUnsigned(
                  ((String) left).getBytes(UTF_8), ((String) right).getBytes(UTF_8))));
    }
    BigDecimal first = one.number();
    BigDecimal second = other.number();
    boolean sameLine =
        one.type().kind() == other.type().kind()
            || (one.type().isExact() && other.type().isExact());
    return first == null || second == null || !sameLine
        ? OptionalInt.empty()
        : OptionalInt.of(first.compareTo(second));
  }
}
