package dev.surety.core.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/** A bag of rows: one node of a plan. */
public abstract class Rel {
  Rel() {}

  public abstract List<Column> columns();

  public abstract List<Rel> inputs();

  /** The expressions that this node itself evaluates. */
  public abstract List<Expr> expressions();

  /** This node, with the same columns, over rewritten inputs and expressions. */
  public abstract Rel map(UnaryOperator<Rel> onInput, UnaryOperator<Expr> onExpr);

  public abstract <T> T accept(Visitor<T> visitor);

  /** One method for each operator. */
  public interface Visitor<T> {
    T scan(Scan node);

    T values(Values node);

    T series(Series node);

    T filter(Filter node);

    T project(Project node);

    T join(Join node);

    T asOfJoin(AsOfJoin node);

    T aggregate(Aggregate node);

    T groupingSets(GroupingSets node);

    T window(Window node);

    T sort(Sort node);

    T sample(Sample node);

    T unnest(Unnest node);

    T union(Union node);

    T setOperation(SetOperation node);

    T cteScan(CteScan node);

    T recursion(Recursion node);

    T workingScan(WorkingScan node);
  }
}
