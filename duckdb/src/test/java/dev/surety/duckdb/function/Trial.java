package dev.surety.duckdb.function;

import dev.surety.core.plan.Call;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Type;
import dev.surety.core.value.Range;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.annotation.Nullable;

/** What DuckDB did with one tuple of operands. */
final class Trial {
  final List<Literal> operands;

  /** Null if DuckDB raised. A value of a type that has no literals is given as an empty text. */
  @Nullable final Literal result;

  /** For each fault, whether its condition was TRUE; null for one that has no condition. */
  final List<Boolean> conditions;

  /** Whether the reference semantics raise. */
  final boolean raises;

  Trial(Expr expr, List<Literal> operands, @Nullable Literal result, List<Boolean> conditions) {
    this.operands = operands;
    this.result = result;
    this.conditions = conditions;
    this.raises = result == null || raisesOnlyInReference(expr, result);
  }

  Literal value() {
    return Objects.requireNonNull(result);
  }

  /** The reference's own rules, stated apart from the catalogue. */
  private boolean raisesOnlyInReference(Expr expr, Literal value) {
    if (value.type().isTemporal() && !value.isNull()) {
      return !Range.of(value.type()).contains(Objects.requireNonNull(value.number()));
    }
    if (Exprs.isCall(expr, "/") && expr.type().is(Type.Kind.INTERVAL)) {
      return operands.stream().noneMatch(Literal::isNull) && asDouble(operands.get(1)) == 0;
    }
    if (!operands.stream().allMatch(operand -> operand.type().isNumeric() && !operand.isNull())) {
      return false;
    }
    String name = expr instanceof Call ? ((Call) expr).name() : "";
    if (Set.of("/", "//", "%", "divide", "mod").contains(name) && asDouble(operands.get(1)) == 0) {
      return true;
    }
    if (Set.of("pow", "power", "**", "^").contains(name)
        && asDouble(operands.get(0)) == Double.NEGATIVE_INFINITY
        && asDouble(operands.get(1)) == 0.5) {
      return true;
    }
    BigDecimal number = value.number();
    if (Set.of("+", "-").contains(name) && operands.size() == 2 && value.type().isExact()) {
      BigDecimal second = Objects.requireNonNull(operands.get(1).number());
      BigDecimal exact =
          Objects.requireNonNull(operands.get(0).number())
              .add(name.equals("+") ? second : second.negate());
      return !Range.of(value.type()).contains(exact);
    }
    if (number != null || !(value.value() instanceof Double)) {
      return number != null
          && value.type().is(Type.Kind.DECIMAL)
          && number.abs().compareTo(value.type().max()) > 0;
    }
    return Double.isNaN(asDouble(value))
        ? operands.stream().noneMatch(operand -> Double.isNaN(asDouble(operand)))
        : operands.stream().allMatch(operand -> operand.number() != null);
  }

  private static double asDouble(Literal literal) {
    return ((Number) Objects.requireNonNull(literal.value())).doubleValue();
  }

  @Override
  public String toString() {
    return Lists.map(operands, LiteralText::cell)
        + " -> "
        + (result == null ? "an error" : LiteralText.cell(result));
  }
}
