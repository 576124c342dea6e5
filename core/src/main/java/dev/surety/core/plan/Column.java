package dev.surety.core.plan;

import java.util.List;

/** A column, and the expression that reads it. Two columns of one name are still two. */
public final class Column extends Expr {
  private final String name;
  private final Type type;

  public Column(String name, Type type) {
    this.name = name;
    this.type = type;
  }

  public String name() {
    return name;
  }

  @Override
  public Type type() {
    return type;
  }

  /** A new column of the same name and type. */
  public Column fresh() {
    return new Column(name, type);
  }

  @Override
  public List<Expr> operands() {
    return List.of();
  }

  @Override
  public Expr withOperands(List<Expr> operands) {
    return this;
  }

  @Override
  public <T> T accept(Visitor<T> visitor) {
    return visitor.column(this);
  }
}
