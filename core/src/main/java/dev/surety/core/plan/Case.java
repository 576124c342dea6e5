package dev.surety.core.plan;

import java.util.List;
import java.util.Objects;
import javax.annotation.Nullable;

/** A searched CASE: the only expression that guards its operands. */
public final class Case extends Expr {
  private final List<Expr> conditions;
  private final List<Expr> results;
  private final Expr otherwise;

  public Case(List<Expr> conditions, List<Expr> results, Expr otherwise) {
    this.conditions = List.copyOf(conditions);
    this.results = List.copyOf(results);
    this.otherwise = otherwise;
  }

  public List<Expr> conditions() {
    return conditions;
  }

  /** One for each condition, all of the type of {@link #otherwise()}. */
  public List<Expr> results() {
    return results;
  }

  public Expr otherwise() {
    return otherwise;
  }

  public static Case of(Expr condition, Expr result, Expr otherwise) {
    return new Case(List.of(condition), List.of(result), otherwise);
  }

  @Override
  public Type type() {
    return otherwise.type();
  }

  @Override
  public List<Expr> operands() {
    return Lists.concat(conditions, results, List.of(otherwise));
  }

  @Override
  public Expr withOperands(List<Expr> operands) {
    int count = conditions.size();
    return new Case(
        operands.subList(0, count), operands.subList(count, 2 * count), operands.get(2 * count));
  }

  @Override
  public <T> T accept(Visitor<T> visitor) {
    return visitor.caseWhen(this);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Case)) {
      return false;
    }
    Case that = (Case) other;
    return conditions.equals(that.conditions)
        && results.equals(that.results)
        && otherwise.equals(that.otherwise);
  }

  @Override
  public int hashCode() {
    return Objects.hash(conditions, results, otherwise);
  }
}
