package dev.surety.core.contract;

import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Table;
import java.util.List;

/**
 * Each row with no NULL in its key has a match in the target. Both keys are cast to the types in
 * which DuckDB compares them.
 */
public final class References extends Clause {
  private final List<Expr> key;
  private final Table target;
  private final List<Expr> targetKey;

  public References(String text, Expr where, List<Expr> key, Table target, List<Expr> targetKey) {
    super(text, where);
    this.key = List.copyOf(key);
    this.target = target;
    this.targetKey = List.copyOf(targetKey);
  }

  public List<Expr> key() {
    return key;
  }

  public Table target() {
    return target;
  }

  /** Over the target's columns. */
  public List<Expr> targetKey() {
    return targetKey;
  }

  @Override
  public List<Expr> operands() {
    return key;
  }

  @Override
  public <T> T accept(Visitor<T> visitor) {
    return visitor.references(this);
  }
}
