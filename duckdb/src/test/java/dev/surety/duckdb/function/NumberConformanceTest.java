package dev.surety.duckdb.function;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumberConformanceTest {
  private static Conformance over(String type, String expression) {
    return Conformance.of("a " + type + ", b " + type + ", n INTEGER", expression);
  }

  private static List<Arguments> cross(String types, String... expressions) {
    return Lists.flatMap(
        List.of(types.split(" ", -1)),
        type -> Lists.map(List.of(expressions), expression -> Arguments.of(type, expression)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a + b", "a * b", "a // b", "a % b"})
  void everyPairOfBytes(String expression) {
    over("TINYINT", expression).exhaustive().exact().check();
  }

  static List<Arguments> exactOperations() {
    return Lists.concat(
        cross(
            "UTINYINT BIGINT UBIGINT HUGEINT UHUGEINT",
            "a + b",
            "a - b",
            "a * b",
            "a // b",
            "a % b",
            "-a"),
        cross(
            "TINYINT INTEGER HUGEINT",
            "abs(a)",
            "sign(a)",
            "a + 100",
            "-7 - a",
            "a * -3",
            "a // -1",
            "a // 7",
            "a % -7",
            "round(a)",
            "trunc(a, -1)",
            "~a",
            "a & 12",
            "a >> 3"),
        cross(
            "DECIMAL(4,2) DECIMAL(18,3) DECIMAL(38,10)",
            "a + b",
            "a - b",
            "a * b",
            "a % b",
            "a * 1.5",
            "a - 0.25",
            "-a",
            "abs(a)",
            "round(a)",
            "round(a, 1)",
            "round(a, -1)",
            "trunc(a, 1)",
            "floor(a)",
            "ceil(a)"),
        cross("DECIMAL(18,0) DECIMAL(38,0)", "a * b", "a + b", "round(a, -3)"),
        cross(
            "DOUBLE",
            "-a",
            "abs(a)",
            "sign(a)",
            "isnan(a)",
            "isinf(a)",
            "isfinite(a)",
            "floor(a)",
            "ceil(a)",
            "trunc(a)",
            "round(a)",
            "even(a)"));
  }

  @ParameterizedTest
  @MethodSource("exactOperations")
  void exactly(String type, String expression) {
    over(type, expression).exact().check();
  }

  @ParameterizedTest
  @ValueSource(strings = {"a * b", "a * 1", "a * 2", "a * -1"})
  void productsThatAreTheLeastHugeint(String expression) {
    BigDecimal half = Type.HUGEINT.min().divide(BigDecimal.valueOf(2));
    over("HUGEINT", expression)
        .with(Literal.of(Type.HUGEINT, half), Literal.of(Type.HUGEINT, 2))
        .exact()
        .check();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "p + q", "q - p", "p * q", "p % q", "p * n", "w - p", "w * q", "w + n", "w % 7", "u + n"
      })
  void mixedTypes(String expression) {
    Conformance.of(
            "p DECIMAL(18,2), q DECIMAL(10,4), w DECIMAL(38,3), n INTEGER, u UBIGINT", expression)
        .exact()
        .check();
  }

  static List<Arguments> boundedOperations() {
    return Lists.concat(
        cross(
            "DOUBLE FLOAT",
            "a + b",
            "a - b",
            "a * b",
            "a / b",
            "a // b",
            "a % b",
            "a * 100",
            "a / 3",
            "1 / a",
            "round(a, 2)",
            "round(a, -2)",
            "round(a, n)",
            "trunc(a, 1)",
            "signbit(a)"),
        cross(
            "DOUBLE",
            "sqrt(a)",
            "cbrt(a)",
            "ln(a)",
            "log(a)",
            "log2(a)",
            "log(a, b)",
            "exp(a)",
            "sin(a)",
            "cos(a)",
            "tan(a)",
            "cot(a)",
            "asin(a)",
            "acos(a)",
            "atan(a)",
            "atan2(a, b)",
            "sinh(a)",
            "cosh(a)",
            "tanh(a)",
            "asinh(a)",
            "acosh(a)",
            "atanh(a)",
            "degrees(a)",
            "radians(a)",
            "gamma(a)",
            "lgamma(a)",
            "pow(a, b)",
            "a ** 2",
            "a ^ 3",
            "power(a, 0.5)",
            "pow(a, -1)",
            "pow(2, a)",
            "a * pi()",
            "round_even(a, 1)",
            "fmod(a, b)",
            "fdiv(a, b)",
            "hash(a, b)"),
        cross(
            "TINYINT UBIGINT HUGEINT", "a & b", "a | b", "xor(a, b)", "a << b", "a >> b", "a << 2"),
        cross("TINYINT BIGINT HUGEINT", "round(a, -1)", "round(a, -3)", "bit_count(a)"),
        cross("BIGINT HUGEINT", "gcd(a, b)", "lcm(a, b)"),
        cross("DECIMAL(4,2)", "round(a, -2)", "trunc(a, -2)"),
        cross("TINYINT", "factorial(a)"));
  }

  @ParameterizedTest
  @MethodSource("boundedOperations")
  void withinBounds(String type, String expression) {
    over(type, expression)
        .with(
            doubles(
                709.782712893384,
                710.4758600739439,
                -745.2,
                Math.PI / 2,
                Math.PI,
                1024,
                171.7,
                1e15))
        .with(Literal.of(Type.INTEGER, 33), Literal.of(Type.INTEGER, 34))
        .check();
  }

  /** Each number and its neighbours. */
  private static Literal[] doubles(double... numbers) {
    return Arrays.stream(numbers)
        .flatMap(
            number ->
                Arrays.stream(new double[] {number, Math.nextUp(number), Math.nextDown(number)}))
        .mapToObj(number -> new Literal(Type.DOUBLE, number))
        .toArray(Literal[]::new);
  }
}
