package dev.surety.duckdb.function;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Interval;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.value.Grid;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** Operands to try: NULL, the edges of each type and of the types near it, and random values. */
final class Samples {
  private static final int MAX_TUPLES = 500 * Conformance.EFFORT;
  private static final long MICROS_PER_DAY = 86_400_000_000L;

  private static final List<String> SMALL =
      List.of("0", "1", "2", "3", "5", "10", "100", "0.1", "0.25", "0.5", "1.5", "2.5", "2.675");
  private static final List<String> TEXTS =
      List.of(
          "",
          " ",
          "a",
          "A",
          "ab",
          "abc",
          " a b ",
          "b",
          "é",
          "ß",
          "İ",
          "\uFFFD",
          "\uD83D\uDE00",
          "%",
          "a_c",
          "0",
          "7",
          "-1",
          "1.5",
          "2024-02-29");
  private static final List<String> DAYS =
      List.of(
          "0001-01-01",
          "1969-12-31",
          "1970-01-01",
          "2000-02-29",
          "2021-01-03",
          "2023-12-31",
          "2024-01-31",
          "2024-03-10",
          "9999-12-31");

  private final Random random;
  private final Map<Type, List<Literal>> extra;

  Samples(Random random, Map<Type, List<Literal>> extra) {
    this.random = random;
    this.extra = extra;
  }

  /** Whether there are samples of an operand. */
  static boolean exist(Expr operand) {
    return operand instanceof Literal || !operand.type().is(Type.Kind.OTHER);
  }

  /** Every combination of the operands' samples if there are few, else a random choice of them. */
  List<List<Literal>> tuples(List<? extends Expr> operands, Type result, boolean exhaustive) {
    boolean alone = operands.stream().filter(Column.class::isInstance).count() == 1;
    List<List<Literal>> columns =
        Lists.map(
            operands,
            operand ->
                operand instanceof Literal
                    ? List.of((Literal) operand)
                    : values(operand.type(), result, alone, exhaustive));
    double count = columns.stream().mapToDouble(List::size).reduce(1, (a, b) -> a * b);
    List<List<Literal>> tuples = new ArrayList<>();
    if (alone || exhaustive || count <= MAX_TUPLES) {
      tuples.add(List.of());
      for (List<Literal> column : columns) {
        tuples =
            Lists.flatMap(
                tuples, start -> Lists.map(column, last -> Lists.concat(start, List.of(last))));
      }
      return tuples;
    }
    while (tuples.size() < MAX_TUPLES) {
      tuples.add(Lists.map(columns, this::favouringFirst));
    }
    return tuples;
  }

  /** The first values of each type are its edges, which matter most. */
  private Literal favouringFirst(List<Literal> values) {
    return values.get(
        random.nextInt(random.nextBoolean() ? values.size() : Math.min(12, values.size())));
  }

  private List<Literal> values(Type type, Type result, boolean alone, boolean exhaustive) {
    Set<Literal> values = new LinkedHashSet<>(List.of(Literal.nullOf(type)));
    values.addAll(extra.getOrDefault(type, List.of()));
    Set<Literal> all = ValueSet.any(type).enumerate(alone || exhaustive ? 256 : 2);
    if (all != null) {
      values.addAll(all);
    } else if (type.isNumeric()) {
      numbers(type, result, alone, values);
    } else if (type.isTemporal()) {
      times(type, values);
    } else if (type.is(Type.Kind.VARCHAR)) {
      TEXTS.forEach(text -> values.add(Literal.of(text)));
    } else if (type.is(Type.Kind.INTERVAL)) {
      for (int[] parts :
          new int[][] {
            {0, 0, 0}, {1, 0, 0}, {0, 30, 0}, {0, 1, 0}, {0, 0, 86_400}, {-13, 2, 1}, {0, -1, -90}
          }) {
        values.add(new Literal(type, new Interval(parts[0], parts[1], parts[2] * 1_000_000L)));
      }
    }
    return List.copyOf(values);
  }

  private void numbers(Type type, Type result, boolean alone, Set<Literal> values) {
    if (type.isFloating()) {
      for (double special :
          new double[] {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, -0.0}) {
        values.add(new Literal(type, special));
      }
    }
    List<BigDecimal> points = new ArrayList<>(List.of(type.min(), type.max()));
    SMALL.forEach(small -> points.add(new BigDecimal(small)));
    points.add(Grid.above(type, BigDecimal.ZERO));
    points.add(type.max().sqrt(MathContext.DECIMAL128));
    points.add(type.max().divide(BigDecimal.valueOf(2)));
    if (result.isNumeric()) {
      BigDecimal half = new BigDecimal("0.5").movePointLeft(result.scale());
      List.of(
              result.max(),
              result.max().add(half),
              result.min().subtract(half),
              result.max().add(half).add(half),
              half)
          .forEach(points::add);
    }
    for (int bits : new int[] {24, 52, 53, 63, 64}) {
      points.add(BigDecimal.valueOf(2).pow(bits).movePointLeft(type.scale()));
    }
    for (int i = 0; i < (alone ? 12 : 6) * Conformance.EFFORT; i++) {
      int digits = 1 + random.nextInt(type.isFloating() ? 20 : type.precision());
      int scale =
          type.isFloating()
              ? random.nextInt(i % 3 == 0 ? 600 : 20) - (i % 3 == 0 ? 290 : 0)
              : type.scale();
      points.add(new BigDecimal(new BigInteger(digits * 10 / 3, random), scale));
    }
    points.forEach(point -> addBothSigns(type, point, values));
    for (BigDecimal point : alone ? points : points.subList(0, 4)) {
      if (Range.of(type).contains(point)) {
        addBothSigns(type, Grid.above(type, Grid.atMost(type, point)), values);
        addBothSigns(type, Grid.below(type, Grid.atLeast(type, point)), values);
      }
    }
  }

  private static void addBothSigns(Type type, BigDecimal point, Set<Literal> values) {
    for (BigDecimal signed : List.of(point, point.negate())) {
      if (Range.of(type).contains(signed)) {
        values.add(
            Literal.of(
                type,
                type.isFloating() ? signed : signed.setScale(type.scale(), RoundingMode.DOWN)));
      }
    }
  }

  private void times(Type type, Set<Literal> values) {
    List<Long> days = new ArrayList<>(Lists.map(DAYS, day -> LocalDate.parse(day).toEpochDay()));
    for (int i = 0; i < 8 * Conformance.EFFORT; i++) {
      days.add(random.nextInt(60_000) - 20_000L);
    }
    for (long day : days) {
      if (type.is(Type.Kind.DATE)) {
        values.add(Literal.of(type, day));
      } else {
        for (long micros :
            new long[] {0, MICROS_PER_DAY - 1, Math.floorMod(random.nextLong(), MICROS_PER_DAY)}) {
          values.add(Literal.of(type, day * MICROS_PER_DAY + micros));
        }
      }
    }
  }
}
