package dev.surety.benchmarks.soak;

import dev.surety.core.plan.Lists;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import javax.annotation.Nullable;

/** What a {@link Condition} compares: its SQL, and its value on a row. */
final class Operand {
  final String sql;
  private final Function<List<Object>, Object> value;

  private Operand(String sql, Function<List<Object>, Object> value) {
    this.sql = sql;
    this.value = value;
  }

  static Operand column(List<Term> columns, Term column) {
    int position = columns.indexOf(column);
    return new Operand(column.sql, row -> row.get(position));
  }

  static Operand constant(Object value) {
    return new Operand(Cells.sql(value), row -> value);
  }

  /** The difference of two exact numbers. */
  Operand minus(Operand other) {
    return new Operand(
        sql + " - " + other.sql,
        row ->
            on(row) == null || other.on(row) == null
                ? null
                : ((BigDecimal) value.apply(row)).subtract((BigDecimal) other.value.apply(row)));
  }

  /** The same integer, in a type in which no difference of a source's integers overflows. */
  Operand widened() {
    return new Operand("CAST(" + sql + " AS HUGEINT)", value);
  }

  /** The length of a text. */
  Operand length() {
    return new Operand(
        "length(" + sql + ")",
        row ->
            on(row) == null
                ? null
                : BigDecimal.valueOf(value.apply(row).toString().codePoints().count()));
  }

  @Nullable
  Object on(List<Object> row) {
    return value.apply(row);
  }

  /** The values of several operands on a row. */
  static List<Object> on(List<Operand> operands, List<Object> row) {
    return Lists.map(operands, operand -> Cells.normal(operand.on(row)));
  }

  static String list(List<Operand> operands) {
    return String.join(", ", Lists.map(operands, operand -> operand.sql));
  }
}
