package dev.surety.duckdb.run;

import dev.surety.core.plan.Interval;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.LiteralText;
import dev.surety.duckdb.source.CellReader;
import java.time.Duration;
import java.time.Period;
import java.time.temporal.ChronoUnit;
import javax.annotation.Nullable;

/** Gives a constant the Java class that the cells of a result have. */
public final class LiteralValues {
  private LiteralValues() {}

  /** Null for NULL. */
  @Nullable
  public static Object of(Literal literal) {
    Object value = literal.value();
    String text = LiteralText.cell(literal);
    if (value == null || text == null) {
      return null;
    }
    if (value instanceof Interval) {
      return interval((Interval) value, text);
    }
    // A time is read as its count of days or microseconds.
    return CellReader.of(literal.type())
        .parse(literal.type().isTemporal() ? value.toString() : text);
  }

  private static Object interval(Interval interval, String text) {
    if (interval.months() == 0 && interval.days() == 0) {
      return Duration.of(interval.micros(), ChronoUnit.MICROS);
    }
    return interval.micros() == 0
        ? Period.of(0, interval.months(), interval.days()).normalized()
        : text;
  }
}
