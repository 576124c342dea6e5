package dev.surety.core.change;

import dev.surety.core.plan.AsOfJoin;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import java.util.ArrayList;
import java.util.List;

/** A join of any kind, ASOF too, as the change rules see it. */
final class Sides {
  final Rel node;
  final Rel left;
  final Rel right;

  /** An ASOF join counts as a left join, since it too gives each left row its result alone. */
  final Join.Kind kind;

  /** What every pair that it gives meets. */
  final Expr match;

  /** The positions, in each side, of the columns that the condition equates. */
  final List<Integer> leftKey = new ArrayList<>();

  final List<Integer> rightKey = new ArrayList<>();

  Sides(Rel node) {
    this.node = node;
    this.left = node.inputs().get(0);
    this.right = node.inputs().get(1);
    this.kind = node instanceof Join ? ((Join) node).kind() : Join.Kind.LEFT;
    this.match = node instanceof Join ? ((Join) node).condition() : ((AsOfJoin) node).match();
    for (Expr conjunct : isLateral() ? List.<Expr>of() : Exprs.conjuncts(match)) {
      List<Expr> pair = isEquality(conjunct) ? conjunct.operands() : List.of();
      for (int i = 0; i < pair.size(); i++) {
        int own = left.columns().indexOf(pair.get(i));
        int other = right.columns().indexOf(pair.get(1 - i));
        if (own >= 0 && other >= 0 && pair.get(0).type().equals(pair.get(1).type())) {
          leftKey.add(own);
          rightKey.add(other);
        }
      }
    }
  }

  static boolean isJoin(Rel node) {
    return node instanceof Join || node instanceof AsOfJoin;
  }

  static boolean isEquality(Expr expr) {
    return Exprs.isCall(expr, "=") || Exprs.isCall(expr, "is_not_distinct_from");
  }

  boolean isLateral() {
    return !Plans.outerColumns(right).isEmpty();
  }

  /** The join over other inputs. */
  Rel over(Rel newLeft, Rel newRight) {
    return node.map(input -> input == left ? newLeft : newRight, expr -> expr);
  }

  /** What a restriction on the result says of the left rows. */
  Restriction onLeft(Restriction wanted) {
    int width = left.columns().size();
    if (kind == Join.Kind.FULL) {
      return Restriction.ALL;
    }
    return wanted.through(
        at -> at < width ? at : kind == Join.Kind.INNER ? twin(at - width, rightKey, leftKey) : -1);
  }

  /** What a restriction on the result says of the right rows that matter to it. */
  Restriction onRight(Restriction wanted) {
    int width = left.columns().size();
    if (kind == Join.Kind.FULL) {
      return Restriction.ALL;
    }
    return wanted.through(
        at -> at < width ? twin(at, leftKey, rightKey) : kind == Join.Kind.INNER ? at - width : -1);
  }

  private static int twin(int position, List<Integer> own, List<Integer> other) {
    int index = own.indexOf(position);
    return index < 0 ? -1 : other.get(index);
  }
}
