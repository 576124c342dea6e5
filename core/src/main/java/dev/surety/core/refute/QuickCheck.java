package dev.surety.core.refute;

import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoublePredicate;
import java.util.function.IntPredicate;
import javax.annotation.Nullable;

/**
 * Tests the simplest conditions on one row without the engine, so that most of the rows offered to
 * it meet their preconditions. It reads comparisons, IN, tests for NULL, AND, OR and NOT.
 */
final class QuickCheck {
  private static final Literal UNKNOWN = Literal.nullOf(Type.BOOLEAN);
  private static final Map<String, IntPredicate> COMPARISONS =
      Map.of(
          "=", order -> order == 0,
          "<>", order -> order != 0,
          "<", order -> order < 0,
          "<=", order -> order <= 0,
          ">", order -> order > 0,
          ">=", order -> order >= 0);
  private static final Map<String, DoublePredicate> FLOAT_TESTS =
      Map.of("isnan", Double::isNaN, "isinf", Double::isInfinite, "isfinite", Double::isFinite);

  /** An expression over the cells of a row. */
  @FunctionalInterface
  interface Reader {
    Literal read(List<Literal> row);

    default boolean isTrue(List<Literal> row) {
      return Boolean.TRUE.equals(read(row).value());
    }
  }

  private final Map<Column, Integer> places = new HashMap<>();

  /** For rows that have these columns. */
  QuickCheck(List<Column> columns) {
    columns.forEach(column -> places.put(column, places.size()));
  }

  int place(Column column) {
    return Objects.requireNonNull(places.get(column));
  }

  /** The value of a literal, or of a lossless cast of one. */
  @Nullable
  static Literal constant(Expr expr) {
    Reader reader = new QuickCheck(List.of()).compile(expr);
    return reader == null ? null : reader.read(List.of());
  }

  /** Orders two values of one kind as DuckDB does. Neither is NULL. */
  static int compare(Literal left, Literal right) {
    Object first = left.value();
    Object second = right.value();
    if (first instanceof Double && second instanceof Double) {
      return Double.compare((Double) first + 0.0, (Double) second + 0.0);
    }
    BigDecimal low = Fit.place(left);
    BigDecimal high = Fit.place(right);
    return low != null && high != null
        ? low.compareTo(high)
        : Arrays.compare(codePoints(first), codePoints(second));
  }

  /** Java's own order of strings puts an emoji before U+E000, and DuckDB's after it. */
  private static int[] codePoints(@Nullable Object value) {
    return String.valueOf(value).codePoints().toArray();
  }

  /** Null unless all of them can be read. */
  @Nullable
  List<Reader> compile(List<Expr> exprs) {
    List<Reader> readers = new ArrayList<>();
    for (Expr expr : exprs) {
      Reader reader = compile(expr);
      if (reader == null) {
        return null;
      }
      readers.add(reader);
    }
    return readers;
  }

  /** Null if it takes the engine to evaluate the expression. */
  @Nullable
  Reader compile(Expr expr) {
    if (expr instanceof Literal) {
      return row -> (Literal) expr;
    }
    if (expr instanceof Column) {
      Integer place = places.get(expr);
      return place == null ? null : row -> row.get(place);
    }
    List<Reader> operands = compile(expr.operands());
    if (operands == null) {
      return null;
    }
    if (expr instanceof Cast && widens(((Cast) expr).operand().type(), expr.type())) {
      Literal outside = Literal.nullOf(expr.type());
      return row ->
          Objects.requireNonNullElse(Fit.to(expr.type(), operands.get(0).read(row)), outside);
    }
    return expr instanceof Call && !operands.isEmpty() ? call((Call) expr, operands) : null;
  }

  private static boolean widens(Type from, Type to) {
    if (from.isExact()) {
      return to.is(Type.Kind.DOUBLE) || (to.isExact() && to.scale() >= from.scale());
    }
    return (from.is(Type.Kind.FLOAT) && to.is(Type.Kind.DOUBLE))
        || (from.is(Type.Kind.DATE) && to.is(Type.Kind.TIMESTAMP));
  }

  @Nullable
  private static Reader call(Call call, List<Reader> operands) {
    Reader first = operands.get(0);
    Type type = call.operand(0).type();
    switch (call.name()) {
      case "and":
        return connect(operands, false);
      case "or":
        return connect(operands, true);
      case "not":
        return row -> first.read(row).isNull() ? UNKNOWN : Literal.of(!first.isTrue(row));
      case "is_null":
        return row -> Literal.of(first.read(row).isNull());
      default:
        return type.is(Type.Kind.OTHER) ? null : test(call.name(), operands, type);
    }
  }

  @Nullable
  private static Reader test(String name, List<Reader> operands, Type type) {
    Reader first = operands.get(0);
    DoublePredicate floatTest = FLOAT_TESTS.get(name);
    if (floatTest != null && type.isFloating()) {
      return row -> {
        Object value = first.read(row).value();
        return value == null ? UNKNOWN : Literal.of(floatTest.test((Double) value));
      };
    }
    if (name.equals("is_not_distinct_from")) {
      return row -> {
        Literal left = first.read(row);
        Literal right = operands.get(1).read(row);
        return Literal.of(
            left.isNull() == right.isNull() && (left.isNull() || compare(left, right) == 0));
      };
    }
    IntPredicate holds = COMPARISONS.get(name.equals("in") ? "=" : name);
    if (holds == null) {
      return null;
    }
    List<Reader> others = operands.subList(1, operands.size());
    return connect(Lists.map(others, other -> comparison(first, holds, other)), true);
  }

  private static Reader comparison(Reader first, IntPredicate holds, Reader second) {
    return row -> {
      Literal left = first.read(row);
      Literal right = second.read(row);
      return left.isNull() || right.isNull()
          ? UNKNOWN
          : Literal.of(holds.test(compare(left, right)));
    };
  }

  /** OR if TRUE is what decides it, and AND if FALSE is. */
  private static Reader connect(List<Reader> operands, boolean decisive) {
    if (operands.size() == 1) {
      return operands.get(0);
    }
    return row -> {
      Literal result = Literal.of(!decisive);
      for (Reader operand : operands) {
        Literal value = operand.read(row);
        if (value.isNull()) {
          result = UNKNOWN;
        } else if (Boolean.valueOf(decisive).equals(value.value())) {
          return value;
        }
      }
      return result;
    };
  }
}
