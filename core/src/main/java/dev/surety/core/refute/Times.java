package dev.surety.core.refute;

import dev.surety.core.plan.Interval;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.UnaryOperator;
import javax.annotation.Nullable;

/** Dates and timestamps. */
final class Times implements Assortment {
  private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();
  private static final LocalDateTime FIRST = Plainness.FIRST_DAY.atStartOfDay();
  private static final long SECOND = 1_000_000;
  private static final long MINUTE = 60 * SECOND;
  private static final long HOUR = 60 * MINUTE;
  private static final int MAX_AMOUNT = 1_000_000;

  /** Month ends, a leap day, week 53, a Sunday, a Monday, and the days on which clocks change. */
  private static final List<LocalDateTime> CALENDAR =
      List.of(
          day(2022, 1, 31),
          day(2022, 2, 28),
          day(2022, 12, 31),
          day(2020, 2, 29),
          day(2020, 12, 31),
          day(2022, 1, 2),
          day(2024, 12, 30),
          day(2022, 3, 13),
          day(2022, 10, 30),
          day(2100, 1, 1),
          FIRST.withHour(12),
          FIRST.plusDays(1).minusNanos(1000));

  private static final List<LocalDateTime> EXTREME =
      List.of(
          day(1, 1, 1),
          day(10_000, 1, 1).minusNanos(1000),
          day(9999, 12, 31),
          EPOCH,
          EPOCH.minusNanos(1000),
          day(1900, 1, 1),
          day(3000, 1, 1));

  private static final List<UnaryOperator<LocalDateTime>> LANDMARKS =
      List.of(
          time -> time.truncatedTo(ChronoUnit.DAYS).plusDays(1).minusNanos(1000),
          time -> time.with(TemporalAdjusters.lastDayOfMonth()),
          time -> time.with(TemporalAdjusters.lastDayOfYear()),
          time -> time.with(TemporalAdjusters.firstDayOfNextMonth()));

  private final Type type;
  private final List<LocalDateTime> constants = new ArrayList<>();

  /** The spans that the column meets. A bare number may count any unit. */
  private final List<Interval> spans = new ArrayList<>();

  private final List<Interval> units = new ArrayList<>();

  Times(Type type, Usage usage) {
    this.type = type;
    for (Literal literal : usage.literals()) {
      Literal time = Fit.to(Type.TIMESTAMP, literal);
      BigDecimal number = literal.type().isNumeric() ? literal.number() : null;
      if (time != null) {
        constants.add(read(time));
      } else if (literal.value() instanceof Interval) {
        spans.add((Interval) literal.value());
      } else if (literal.value() instanceof String) {
        meetZone((String) literal.value());
      } else if (number != null && number.abs().doubleValue() < MAX_AMOUNT) {
        meet(number.abs().intValue());
      }
    }
    for (int days : List.of(1, 1, 2, 7, 52 * 7)) {
      units.add(new Interval(0, days, 0));
    }
    List.of(1, 2, 12).forEach(months -> units.add(new Interval(months, 0, 0)));
    if (hasClock()) {
      List.of(1L, SECOND, MINUTE, HOUR).forEach(micros -> units.add(new Interval(0, 0, micros)));
    }
  }

  private void meet(int number) {
    if (number >= 1000 && number <= 9999) {
      constants.addAll(List.of(day(number, 1, 1), day(number, 12, 31)));
    } else if (number > 1) {
      spans.add(new Interval(0, number, 0));
      if (number <= 120) {
        spans.add(new Interval(number - 1, 0, 0));
        spans.add(new Interval(12 * number, 0, 0));
      }
    }
    if (number > 1 && hasClock()) {
      List.of(SECOND, MINUTE, HOUR).forEach(unit -> spans.add(new Interval(0, 0, number * unit)));
    }
  }

  /** If the text names a time zone, notes instants on both sides of its changes of clock. */
  private void meetZone(String name) {
    if (name.indexOf('/') < 0 || !ZoneId.getAvailableZoneIds().contains(name)) {
      return;
    }
    ZoneRules rules = ZoneId.of(name).getRules();
    ZoneOffsetTransition change = rules.nextTransition(FIRST.toInstant(ZoneOffset.UTC));
    for (int i = 0; i < 2 && change != null; i++) {
      LocalDateTime time = LocalDateTime.ofInstant(change.getInstant(), ZoneOffset.UTC);
      constants.addAll(List.of(time, time.minus(change.getDuration().abs())));
      change = rules.nextTransition(change.getInstant());
    }
  }

  private static LocalDateTime day(int year, int month, int day) {
    return LocalDateTime.of(year, month, day, 0, 0);
  }

  @Override
  public List<Literal> plain() {
    return fit(
        List.of(
            FIRST, FIRST.plusDays(1), FIRST.plusDays(2), FIRST.plusMonths(1), FIRST.plusMonths(2)));
  }

  @Override
  public List<Literal> named() {
    return fit(constants);
  }

  @Override
  public List<Literal> beside() {
    List<LocalDateTime> times = new ArrayList<>(CALENDAR);
    for (LocalDateTime constant : constants.isEmpty() ? List.of(FIRST) : constants) {
      for (int sign : List.of(1, -1)) {
        times.addAll(List.of(tick(constant, sign), constant.plusDays(sign)));
        spans.stream().limit(8).forEach(span -> times.add(plus(constant, span, sign)));
      }
    }
    return fit(times);
  }

  @Override
  public List<Literal> extreme() {
    return fit(Lists.concat(EXTREME, CALENDAR));
  }

  @Override
  @Nullable
  public Literal any(Random random) {
    LocalDateTime around = constants.isEmpty() ? FIRST : Assortment.oneOf(constants, random);
    int reach = Assortment.oneOf(List.of(3, 31, 366, 1500), random);
    LocalDateTime time = around.plusDays(random.nextInt(2 * reach) - (long) reach);
    return fit(random.nextBoolean() ? time : time.plusMinutes(15L * random.nextInt(4 * 24)));
  }

  @Override
  public Step step(Random random) {
    if (random.nextInt(8) == 0) {
      UnaryOperator<LocalDateTime> landmark = Assortment.oneOf(LANDMARKS, random);
      return value -> fit(landmark.apply(read(value)));
    }
    boolean named = !spans.isEmpty() && random.nextInt(3) > 0;
    Interval span = Assortment.oneOf(named ? spans : units, random);
    int sign = random.nextInt(3) == 0 ? -1 : 1;
    int ticks = named && random.nextInt(3) == 0 ? 2 * random.nextInt(2) - 1 : 0;
    return value -> fit(tick(plus(read(value), span, sign), ticks));
  }

  @Override
  @Nullable
  public Literal after(Literal value, int count) {
    return fit(read(value).plusDays(count));
  }

  @Override
  public List<Literal> rounded(Literal value) {
    LocalDateTime time = read(value);
    List<LocalDateTime> times = new ArrayList<>();
    for (ChronoUnit unit :
        List.of(ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MINUTES, ChronoUnit.SECONDS)) {
      times.addAll(List.of(time.truncatedTo(unit), time.truncatedTo(unit).plus(1, unit)));
    }
    times.addAll(List.of(time.withYear(FIRST.getYear()), time.withMonth(1)));
    times.addAll(List.of(time.withDayOfMonth(1), FIRST.with(time.toLocalTime())));
    return fit(times);
  }

  private boolean hasClock() {
    return !type.is(Type.Kind.DATE);
  }

  private LocalDateTime tick(LocalDateTime time, int count) {
    return time.plus(count, hasClock() ? ChronoUnit.MICROS : ChronoUnit.DAYS);
  }

  private static LocalDateTime plus(LocalDateTime time, Interval span, long sign) {
    return time.plusMonths(sign * span.months())
        .plusDays(sign * span.days())
        .plus(sign * span.micros(), ChronoUnit.MICROS);
  }

  private static LocalDateTime read(Literal value) {
    return EPOCH.plus(Objects.requireNonNull(Fit.place(value)).longValue(), ChronoUnit.MICROS);
  }

  @Nullable
  private Literal fit(LocalDateTime time) {
    if (time.getYear() < 1 || time.getYear() > 9999) {
      return null;
    }
    return Fit.time(type, time.toEpochSecond(ZoneOffset.UTC) * SECOND + time.getNano() / 1000);
  }

  private List<Literal> fit(List<LocalDateTime> times) {
    return Assortment.present(times, time -> fit(time));
  }
}
