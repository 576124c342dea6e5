package dev.surety.delta;

import dev.surety.core.plan.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;

/** Dates and timestamps as the log spells them. */
final class Times {
  private static final BigDecimal FIRST_DAY = BigDecimal.valueOf(-719_162);
  private static final BigDecimal END_DAY = BigDecimal.valueOf(2_932_897);
  private static final BigDecimal MICROS_PER_DAY = BigDecimal.valueOf(86_400_000_000L);

  private Times() {}

  static long micros(Instant instant) {
    return Math.multiplyExact(instant.getEpochSecond(), 1_000_000) + instant.getNano() / 1000;
  }

  /** In ISO 8601 and UTC, if it lies in the years 1 to 9999. */
  static Optional<String> write(Type type, BigDecimal number) {
    boolean date = type.is(Type.Kind.DATE);
    BigDecimal day = date ? number : number.divide(MICROS_PER_DAY, 0, RoundingMode.FLOOR);
    if (day.compareTo(FIRST_DAY) < 0 || day.compareTo(END_DAY) >= 0) {
      return Optional.empty();
    }
    long count = number.longValueExact();
    return Optional.of(
        date
            ? LocalDate.ofEpochDay(count).toString()
            : Instant.ofEpochSecond(count / 1_000_000, count % 1_000_000 * 1000).toString());
  }
}
