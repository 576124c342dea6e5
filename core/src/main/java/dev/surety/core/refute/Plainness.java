package dev.surety.core.refute;

import dev.surety.core.plan.Interval;
import dev.surety.core.plan.Literal;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Ranks values and worlds by how easily a person reads them: 1 before 7.25, 'a' before ' A'. */
final class Plainness {
  /** The day on which the plainest dates begin. */
  static final LocalDate FIRST_DAY = LocalDate.of(2022, 1, 1);

  private static final long PER_ROW = 1L << 32;
  private static final int NULL = 12;
  private static final int INFINITY = 900;

  private final Map<Literal, Integer> costs = new HashMap<>();

  /** The fewest rows first, and then the plainest values. Equals keep their order. */
  List<World> sort(Collection<World> worlds) {
    Map<World, Long> ranks = new IdentityHashMap<>();
    worlds.forEach(world -> ranks.put(world, cost(world)));
    List<World> sorted = new ArrayList<>(worlds);
    sorted.sort(Comparator.comparing(ranks::get));
    return sorted;
  }

  long cost(World world) {
    long cost = PER_ROW * world.size();
    for (List<List<Literal>> rows : world.tables().values()) {
      for (List<Literal> row : rows) {
        for (Literal cell : row) {
          cost += cost(cell);
        }
      }
    }
    return cost;
  }

  int cost(Literal literal) {
    return costs.computeIfAbsent(literal, Plainness::measure);
  }

  private static int measure(Literal literal) {
    Object value = literal.value();
    if (value == null) {
      return NULL;
    }
    if (value instanceof String) {
      return text((String) value);
    }
    BigDecimal place = Fit.place(literal);
    if (place == null) {
      return INFINITY + (Double.valueOf(Double.POSITIVE_INFINITY).equals(value) ? 0 : 1);
    }
    if (literal.type().isTemporal()) {
      return time(place.longValue());
    }
    if (value instanceof Interval) {
      return number(BigDecimal.valueOf(place.doubleValue() / Fit.MICROS_PER_DAY));
    }
    return number(place) + (Double.valueOf(-0.0).equals(value) ? INFINITY : 0);
  }

  private static int number(BigDecimal number) {
    if (number.signum() == 0) {
      return 3;
    }
    BigDecimal digits = number.stripTrailingZeros();
    int magnitude = digits.precision() - digits.scale() - 1;
    int leading = digits.unscaledValue().abs().toString().charAt(0) - '1';
    return 12 * (digits.precision() - 1)
        + (Math.abs(magnitude) <= 20 ? 9 * Math.abs(magnitude) : 160 + Math.abs(magnitude))
        + leading
        + (digits.scale() > 0 ? 6 : 0)
        + (number.signum() < 0 ? 13 : 0);
  }

  private static int text(String text) {
    int cost = text.isEmpty() ? 14 : 0;
    for (int i = 0; i < text.length(); i++) {
      char letter = text.charAt(i);
      if (letter >= 'a' && letter <= 'z') {
        cost += Math.min(letter - 'a', 5);
      } else if (letter >= '0' && letter <= '9') {
        cost += 6 + number(BigDecimal.valueOf(letter - '0')) / 2;
      } else {
        cost += letter >= 'A' && letter <= 'Z' ? 8 + Math.min(letter - 'A', 2) : 15;
      }
      cost += (i > 0 ? 10 : 0) + (letter < ' ' || letter > '~' ? 20 : 0);
    }
    return cost;
  }

  private static int time(long micros) {
    LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(micros, Fit.MICROS_PER_DAY));
    long ofDay = Math.floorMod(micros, Fit.MICROS_PER_DAY);
    int years = Math.abs(date.getYear() - FIRST_DAY.getYear());
    return part(years, 16)
        + Integer.SIZE
        - Integer.numberOfLeadingZeros(years)
        + part(date.getMonthValue() - 1, 6)
        + part(date.getDayOfMonth() - 1, 0)
        + part(ofDay / 3_600_000_000L, 6)
        + part(ofDay / 60_000_000 % 60, 12)
        + part(ofDay / 1_000_000 % 60, 18)
        + part(ofDay % 1_000_000, 40);
  }

  private static int part(long value, int unlessZero) {
    return value == 0 ? 0 : unlessZero + (int) Math.min(value, 6);
  }
}
