package dev.surety.core.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/** One row of computed columns for each input row. */
public final class Project extends Rel {
  private final Rel input;
  private final List<Assignment> assignments;
  private final List<Column> columns;

  public Project(Rel input, List<Assignment> assignments) {
    this.input = input;
    this.assignments = List.copyOf(assignments);
    this.columns = Lists.map(assignments, Assignment::column);
  }

  public Rel input() {
    return input;
  }

  public List<Assignment> assignments() {
    return assignments;
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public List<Rel> inputs() {
    return List.of(input);
  }

  @Override
  public List<Expr> expressions() {
    return Lists.map(assignments, Assignment::value);
  }

  @Override
  public Rel map(UnaryOperator<Rel> onInput, UnaryOperator<Expr> onExpr) {
    return new Project(onInput.apply(input), Lists.map(assignments, each -> each.map(onExpr)));
  }

  @Override
  public <T> T accept(Visitor<T> visitor) {
    return visitor.project(this);
  }
}
