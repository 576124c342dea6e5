package dev.surety.core.refute;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import javax.annotation.Nullable;

/** Integers, decimals and floats. */
final class Numbers implements Assortment {
  private static final BigDecimal TWO = BigDecimal.valueOf(2);
  private static final BigDecimal HALF = new BigDecimal("0.5");
  private static final List<BigDecimal> PLAIN = parse("1 2 3 0 4 5 10 100");
  private static final List<BigDecimal> ALWAYS = parse("0 -1 0.1 0.5 -2 1.5");

  /** Where FLOAT and DOUBLE stop counting in ones, and a number whose square underflows. */
  private static final List<BigDecimal> FAMOUS =
      parse("9007199254740992 9007199254740993 16777217 1e-20 1e-200 1e16");

  private static final List<Double> SPECIALS =
      List.of(Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, -0.0);

  private final Type type;
  private final Usage usage;
  private final List<BigDecimal> constants = new ArrayList<>();

  Numbers(Type type, Usage usage) {
    this.type = type;
    this.usage = usage;
    for (Literal literal : usage.literals()) {
      Literal number = literal.type().isNumeric() ? literal : Fit.to(type, literal);
      BigDecimal place = number == null ? null : Fit.place(number);
      if (place != null) {
        constants.add(place);
      }
    }
  }

  private static List<BigDecimal> parse(String numbers) {
    return Lists.map(List.of(numbers.split(" ")), BigDecimal::new);
  }

  @Override
  public List<Literal> plain() {
    return fit(PLAIN);
  }

  @Override
  public List<Literal> named() {
    return Assortment.present(usage.literals(), literal -> Fit.to(type, literal));
  }

  @Override
  public List<Literal> beside() {
    List<BigDecimal> numbers = new ArrayList<>(ALWAYS);
    for (BigDecimal constant : constants) {
      numbers.addAll(List.of(constant.add(BigDecimal.ONE), constant.subtract(BigDecimal.ONE)));
      numbers.addAll(List.of(next(constant, 1), next(constant, -1)));
    }
    for (Type coarser : usage.types()) {
      if (coarser.isExact() && (type.isFloating() || coarser.scale() < type.scale())) {
        numbers.add(HALF.movePointLeft(coarser.scale()));
        numbers.add(BigDecimal.ONE.movePointLeft(coarser.scale() + 1));
      }
    }
    return Lists.concat(fit(numbers), specials().subList(0, type.isFloating() ? 2 : 0));
  }

  @Override
  public List<Literal> extreme() {
    List<BigDecimal> numbers = new ArrayList<>(type.isFloating() ? FAMOUS : FAMOUS.subList(0, 3));
    BigDecimal max = max(type);
    numbers.addAll(List.of(max, type.isFloating() ? max.negate() : type.min(), next(max, -1)));
    numbers.add(next(max.multiply(HALF), 1));
    numbers.add(BigDecimal.valueOf(2 * Math.sqrt(max.doubleValue())));
    numbers.addAll(List.of(next(BigDecimal.ZERO, 1), next(BigDecimal.ZERO, -1)));
    for (Type other : Lists.filter(usage.types(), Type::isExact)) {
      BigDecimal half = HALF.movePointLeft(other.scale());
      numbers.addAll(List.of(other.max(), other.min()));
      numbers.addAll(List.of(other.max().add(half), other.min().subtract(half)));
    }
    return Lists.concat(fit(numbers), specials());
  }

  @Override
  @Nullable
  public Literal any(Random random) {
    BigDecimal first = constant(random);
    BigDecimal second = constant(random);
    BigDecimal digits = BigDecimal.valueOf(1 + random.nextInt(99));
    switch (random.nextInt(9)) {
      case 0:
        return fit(first.multiply(second));
      case 1:
        return fit(random.nextBoolean() ? first.add(second) : first.subtract(second));
      case 2:
        return second.signum() == 0 ? null : fit(first.divide(second, MathContext.DECIMAL64));
      case 3:
        return fit(first.add(second.subtract(first).multiply(digits).movePointLeft(2)));
      case 4:
        // A small constant may be a width or a number of digits.
        int width = Math.max(0, Math.min(38, first.intValue() - random.nextInt(2)));
        return fit(BigDecimal.ONE.movePointRight(width));
      case 5:
        int most = Math.min(20, max(type).precision() - max(type).scale());
        return fit(digits.movePointRight(random.nextInt(most + 1) - 1));
      case 6:
        return fit(random.nextBoolean() ? digits.negate() : digits.movePointLeft(2));
      default:
        return fit(digits.movePointLeft(type.is(Type.Kind.INTEGER) ? 0 : random.nextInt(3)));
    }
  }

  @Override
  public Step step(Random random) {
    int sign = random.nextInt(3) == 0 ? -1 : 1;
    BigDecimal constant = constant(random).multiply(BigDecimal.valueOf(sign));
    List<UnaryOperator<BigDecimal>> moves =
        List.of(
            number -> number.add(BigDecimal.valueOf(sign)),
            number -> number.add(BigDecimal.valueOf(sign)),
            number -> next(number, sign),
            number -> number.add(constant),
            number -> next(number.add(constant), sign),
            BigDecimal::negate,
            number -> number.multiply(sign > 0 ? TWO : HALF),
            number -> number.movePointRight(sign),
            // Written twice, so that two of them side by side read the same either way round.
            number -> number.movePointRight(number.precision()).add(number));
    // So little that it is lost when it is added, unless two of them are added up first.
    UnaryOperator<BigDecimal> crumb =
        number -> BigDecimal.valueOf(0.4 * Math.ulp(number.doubleValue()));
    UnaryOperator<BigDecimal> move =
        type.isFloating() && random.nextInt(4) == 0 ? crumb : Assortment.oneOf(moves, random);
    return value -> {
      BigDecimal place = Fit.place(value);
      return place == null ? null : fit(move.apply(place));
    };
  }

  @Override
  @Nullable
  public Literal after(Literal value, int count) {
    BigDecimal place = Fit.place(value);
    return place == null ? null : fit(place.add(BigDecimal.valueOf(count)));
  }

  @Override
  public List<Literal> rounded(Literal value) {
    BigDecimal place = Fit.place(value);
    if (place == null || place.signum() == 0) {
      return List.of();
    }
    List<BigDecimal> numbers = new ArrayList<>(List.of(place.abs()));
    int precision = place.stripTrailingZeros().precision();
    for (int digits = 1; digits < precision; digits *= 2) {
      numbers.add(place.round(new MathContext(digits, RoundingMode.DOWN)));
      numbers.add(place.round(new MathContext(digits, RoundingMode.UP)));
    }
    int magnitude = place.precision() - place.scale() - 1;
    BigDecimal sign = BigDecimal.valueOf(place.signum());
    for (int eighths = 1; eighths <= 8; eighths++) {
      numbers.add(sign.scaleByPowerOfTen(magnitude * eighths / 8));
    }
    numbers.add(sign.scaleByPowerOfTen(magnitude - Integer.signum(magnitude)));
    numbers.add(sign.scaleByPowerOfTen(magnitude + 1));
    numbers.add(place.multiply(HALF).round(new MathContext(1)));
    return fit(numbers);
  }

  private BigDecimal constant(Random random) {
    return Assortment.oneOf(constants.isEmpty() ? PLAIN : constants, random);
  }

  private static BigDecimal max(Type type) {
    return type.isFloating() ? BigDecimal.valueOf(type.max().doubleValue()) : type.max();
  }

  /** The nearest value of the type in one direction. */
  private BigDecimal next(BigDecimal number, int sign) {
    if (!type.isFloating()) {
      return number.add(BigDecimal.valueOf(sign, type.scale()));
    }
    double toward = sign * Double.POSITIVE_INFINITY;
    double next =
        type.is(Type.Kind.FLOAT)
            ? Math.nextAfter(number.floatValue(), toward)
            : Math.nextAfter(number.doubleValue(), toward);
    return Double.isFinite(next) ? BigDecimal.valueOf(next) : number;
  }

  private List<Literal> specials() {
    return type.isFloating() ? Lists.map(SPECIALS, each -> new Literal(type, each)) : List.of();
  }

  @Nullable
  private Literal fit(BigDecimal number) {
    return Fit.number(type, number);
  }

  private List<Literal> fit(List<BigDecimal> numbers) {
    return Assortment.present(numbers, number -> Fit.number(type, number));
  }
}
