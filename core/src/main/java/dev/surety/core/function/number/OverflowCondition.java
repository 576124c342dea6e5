package dev.surety.core.function.number;

import dev.surety.core.plan.Call;
import dev.surety.core.plan.Case;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;

/** The condition under which exact arithmetic overflows, written so that it does not itself. */
final class OverflowCondition {
  private final Operator operator;
  private final Type type;
  private final Expr left;
  private final Expr right;

  OverflowCondition(Call call, Operator operator) {
    this.operator = operator;
    this.type = call.type();
    this.left = call.operand(0);
    this.right = call.operand(1);
  }

  Expr build() {
    BigDecimal first = left instanceof Literal ? ((Literal) left).number() : null;
    BigDecimal second = right instanceof Literal ? ((Literal) right).number() : null;
    if (first != null || second != null) {
      Expr operand = second != null ? left : right;
      Range safe = safeRange(second != null ? second : Objects.requireNonNull(first), operand);
      return ValueSet.of(operand.type(), safe).isEmpty()
          ? Exprs.isNotNull(operand)
          : new Domain(operand.type(), safe).excludes(operand);
    }
    if (type.is(Type.Kind.INTEGER)
        ? type.max().compareTo(Type.UBIGINT.max()) <= 0
        : type.precision() <= 18) {
      return widened();
    }
    return operator == Operator.TIMES ? widestProduct() : widestSum();
  }

  /** The values of one operand that are safe beside a constant. */
  private Range safeRange(BigDecimal constant, Expr operand) {
    boolean timesOne =
        constant.compareTo(BigDecimal.ONE) == 0 || constant.compareTo(type.min()) == 0;
    Range results = timesOne ? Range.of(type) : operator.safeResults(type);
    if (operator == Operator.TIMES) {
      return constant.signum() == 0
          ? Range.of(operand.type())
          : ExactDivision.quotients(results, Range.point(constant), operand.type().scale());
    }
    if (operator == Operator.PLUS) {
      return results.plus(Range.point(constant.negate()));
    }
    return (operand == left ? results : results.negate()).plus(Range.point(constant));
  }

  /** The operation itself, in a type that holds every result. */
  private Expr widened() {
    Expr exact =
        Call.of(
            operator.symbol(),
            wide(type),
            Cast.to(wide(left.type()), left),
            Cast.to(wide(right.type()), right));
    return new Domain(wide(type), Range.of(type)).excludes(exact);
  }

  private Type wide(Type narrow) {
    if (narrow.is(Type.Kind.DECIMAL)) {
      return Type.decimal(38, operator == Operator.TIMES ? narrow.scale() : type.scale());
    }
    if (narrow.max().compareTo(Type.INTEGER.max()) <= 0) {
      return Type.BIGINT;
    }
    return narrow.equals(Type.UBIGINT) && operator == Operator.TIMES ? Type.UHUGEINT : Type.HUGEINT;
  }

  /** Moves the right operand to the limit that it pushes the result towards. */
  private Expr widestSum() {
    Expr first = Cast.to(type, left);
    Expr second = Cast.to(type, right);
    Expr positive = Conditions.apply("greatest", second, Literal.of(type, 0));
    Expr negative = Conditions.apply("least", second, Literal.of(type, 0));
    boolean adds = operator == Operator.PLUS;
    String inverse = adds ? "-" : "+";
    return Exprs.or(
        Exprs.compare(
            "<",
            first,
            Conditions.apply(inverse, Literal.of(type, type.min()), adds ? negative : positive)),
        Exprs.compare(
            ">",
            first,
            Conditions.apply(inverse, Literal.of(type, type.max()), adds ? positive : negative)));
  }

  /** Divides the limit that the signs lead to by one factor, and compares the other. */
  private Expr widestProduct() {
    Expr first = digits(left);
    Expr second = digits(right);
    Expr max = Literal.of(first.type(), type.max().movePointRight(type.scale()));
    Expr min =
        Literal.of(first.type(), operator.safeResults(type).low().movePointRight(type.scale()));
    return new Case(
        List.of(
            Exprs.or(Conditions.compare(first, "=", 1), Conditions.compare(second, "=", 1)),
            signs(first, ">", second, ">"),
            signs(first, ">", second, "<"),
            signs(first, "<", second, ">"),
            signs(first, "<", second, "<")),
        List.of(
            Literal.FALSE,
            Exprs.compare(">", first, Conditions.apply("//", max, second)),
            Exprs.compare("<", second, Conditions.apply("//", min, first)),
            Exprs.compare("<", first, Conditions.apply("//", min, second)),
            Exprs.compare("<", first, Conditions.apply("//", max, second))),
        Literal.FALSE);
  }

  private static Expr signs(Expr first, String firstSign, Expr second, String secondSign) {
    return Exprs.and(
        Conditions.compare(first, firstSign, 0), Conditions.compare(second, secondSign, 0));
  }

  /** A DECIMAL's digits as an integer. Only its text gives all 38 with no risk of an overflow. */
  private static Expr digits(Expr number) {
    if (number.type().is(Type.Kind.INTEGER)) {
      return number;
    }
    Expr whole =
        number.type().scale() == 0
            ? number
            : Conditions.apply(
                "replace", written(Type.VARCHAR, number), Literal.of("."), Literal.of(""));
    return written(Type.HUGEINT, whole);
  }

  private static Expr written(Type target, Expr operand) {
    return new Cast(operand, target, false, false, Expr.NOWHERE);
  }
}
