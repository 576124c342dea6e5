package dev.surety.sql.bind;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Type;
import java.util.List;

/**
 * The operands of decimal {@code + - *}. DuckDB derives the result's type from theirs and then
 * widens them to it, so operands that were widened in the plan would give a wider result still.
 */
final class DecimalOperands {
  private static final int MAX_DIGITS = 38;

  private DecimalOperands() {}

  static boolean applyTo(String name) {
    return name.equals("+") || name.equals("-") || name.equals("*");
  }

  /** The operands, cast no further than it takes to show where DuckDB's casts may fail. */
  static List<Expr> cast(
      Typer typer, String name, List<Term> operands, Signatures.Signature signature, int position) {
    List<Type> widened =
        Lists.zip(operands, signature.operands, (operand, type) -> type.orElse(operand.type()));
    List<Type> narrow =
        Lists.zip(
            operands,
            widened,
            (operand, type) -> holds(type, operand.type()) ? asDecimal(operand.type()) : type);
    for (List<Type> types : List.of(narrow, widened)) {
      List<Term> columns = Lists.map(types, type -> Term.of(new Column("", type)));
      if (typer.signature(name, columns, List.of(), position).result.equals(signature.result)) {
        return Lists.zip(operands, types, (operand, type) -> typer.coerce(operand, type, position));
      }
    }
    throw PlanException.unsupported(
        name + " of " + String.join(" and ", Lists.map(operands, each -> each.type().sql())),
        position);
  }

  /** Whether both types are exact, and every value of {@code narrow} is one of {@code wide}. */
  static boolean holds(Type wide, Type narrow) {
    return wide.isExact()
        && narrow.isExact()
        && wide.scale() >= narrow.scale()
        && wide.max().compareTo(narrow.max()) >= 0
        && wide.min().compareTo(narrow.min()) <= 0;
  }

  private static Type asDecimal(Type type) {
    return Type.decimal(Math.min(MAX_DIGITS, type.precision()), type.scale());
  }
}
