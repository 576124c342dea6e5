package dev.surety.core.plan;

import java.util.List;
import java.util.Objects;
import javax.annotation.Nullable;

/**
 * A scalar function or operator, by DuckDB's name for it in lower case.
 *
 * <p>Each operand already has the type that DuckDB's overload takes, with one exception: a DECIMAL
 * operand of {@code + - *} keeps its own precision and scale where DuckDB's cast of it cannot fail.
 * Either way DuckDB, given operands of these types, gives a result of {@link #type()}.
 *
 * <p>Syntax is named as follows: {@code + - * / // % || = <> < <= > >=}; {@code and} and {@code
 * or}, of two or more operands; {@code not}; {@code is_null}; {@code is_not_distinct_from}; {@code
 * in}, of a value and its list; {@code coalesce}; {@code nullif}; {@code ~~} for LIKE and {@code
 * ~~*} for ILIKE. Negated forms are {@code not} of these, and BETWEEN is two comparisons.
 */
public final class Call extends Expr {
  private final String name;
  private final List<Expr> operands;
  private final Type type;
  private final int position;
  private final List<String> template;
  private final int hash;

  public Call(String name, List<Expr> operands, Type type, int position, List<String> template) {
    this.name = name;
    this.operands = List.copyOf(operands);
    this.type = type;
    this.position = position;
    this.template = List.copyOf(template);
    this.hash = Objects.hash(name, operands, type);
  }

  public String name() {
    return name;
  }

  @Override
  public List<Expr> operands() {
    return operands;
  }

  @Override
  public Type type() {
    return type;
  }

  @Override
  public int position() {
    return position;
  }

  /**
   * For a call that is not written {@code name(a, b)}, such as one with a lambda or named
   * arguments: the SQL before, between and after the operands. Empty for all others.
   */
  public List<String> template() {
    return template;
  }

  public static Call of(String name, Type type, Expr... operands) {
    return of(name, type, List.of(operands));
  }

  public static Call of(String name, Type type, List<? extends Expr> operands) {
    return new Call(name, List.copyOf(operands), type, NOWHERE, List.of());
  }

  public Expr operand(int index) {
    return operands.get(index);
  }

  @Override
  public Expr withOperands(List<Expr> others) {
    return new Call(name, others, type, position, template);
  }

  @Override
  public <T> T accept(Visitor<T> visitor) {
    return visitor.call(this);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (this == other) {
      return true;
    }
    if (!(other instanceof Call)) {
      return false;
    }
    Call that = (Call) other;
    return hash == that.hash
        && name.equals(that.name)
        && operands.equals(that.operands)
        && type.equals(that.type)
        && template.equals(that.template);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
