package dev.surety.core.plan;

import java.util.Objects;
import javax.annotation.Nullable;

/** A value of type INTERVAL, in the three parts that DuckDB keeps. */
public final class Interval {
  private final int months;
  private final int days;
  private final long micros;

  public Interval(int months, int days, long micros) {
    this.months = months;
    this.days = days;
    this.micros = micros;
  }

  public int months() {
    return months;
  }

  public int days() {
    return days;
  }

  public long micros() {
    return micros;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Interval)) {
      return false;
    }
    Interval that = (Interval) other;
    return months == that.months && days == that.days && micros == that.micros;
  }

  @Override
  public int hashCode() {
    return Objects.hash(months, days, micros);
  }
}
