package dev.surety.core.refute;

import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Type;
import dev.surety.core.plan.Union;
import dev.surety.core.plan.Values;
import java.util.ArrayList;
import java.util.List;

/** Several plans asked in one run: their UNION ALL, in which each row says which it came from. */
final class Inquiry {
  /** What a plan's rows mean. */
  enum Label {
    /** A precondition is broken. */
    BREACH,
    /** The world comes close to what is sought, so its variants are worth trying. */
    NEAR,
    /** What is sought. */
    FOUND,
    /** What is sought, when ties break the other way. */
    FOUND_TOO,
    OUTPUT,
    OTHER_OUTPUT
  }

  private final List<Column> shape;
  private final List<Rel> branches = new ArrayList<>();

  /** An inquiry whose rows, if any are asked for, have the types of these columns. */
  Inquiry(List<Column> shape) {
    this.shape = shape;
  }

  /** Asks only whether a plan has rows. */
  Inquiry whether(Label label, Rel plan) {
    return add(label, plan, Lists.map(shape, column -> Literal.nullOf(column.type())));
  }

  Inquiry whether(Label label, List<Rel> plans) {
    plans.forEach(plan -> whether(label, plan));
    return this;
  }

  /** Asks for the rows of a plan of this inquiry's shape. */
  Inquiry rows(Label label, Rel plan) {
    return add(label, plan, plan.columns());
  }

  /** Asks all that the plan of another inquiry of the same shape does. */
  Inquiry also(Rel inquiry) {
    branches.add(inquiry);
    return this;
  }

  private Inquiry add(Label label, Rel plan, List<? extends Expr> cells) {
    List<Expr> values = Lists.concat(List.of(Literal.of(Type.INTEGER, label.ordinal())), cells);
    return also(new Project(plan, Lists.map(values, value -> Assignment.named("cell", value))));
  }

  Rel plan() {
    List<Column> columns =
        Lists.concat(List.of(new Column("label", Type.INTEGER)), Lists.map(shape, Column::fresh));
    if (branches.isEmpty()) {
      return new Values(columns, List.of());
    }
    return branches.size() == 1 ? branches.get(0) : new Union(columns, branches);
  }
}
