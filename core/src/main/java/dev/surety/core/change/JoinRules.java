package dev.surety.core.change;

import dev.surety.core.change.BagChange.Side;
import dev.surety.core.facts.Facts;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Rel;
import java.util.List;
import java.util.function.Supplier;

/**
 * The change rules of joins. Below, L and R are the sides, dL and dR their changed rows, and K the
 * left rows that both versions have. Each formula stands for two: with old rows and deleted ones,
 * and with new rows and inserted ones.
 */
final class JoinRules {
  private final ChangeRules rules;
  private final Versions versions;
  private final Bags bags;
  private final Facts facts;

  JoinRules(ChangeRules rules, Facts facts) {
    this.rules = rules;
    this.versions = rules.versions;
    this.bags = rules.bags;
    this.facts = facts;
  }

  BagChange change(Sides join) {
    boolean rightChanged = versions.mayDiffer(join.right);
    if (rightChanged && join.isLateral()) {
      throw new NoRule("a lateral join of it reads a table that changed");
    }
    rules.steps.add(Step.JOINS);
    BagChange left = bags.stored(rules.change(join.left));
    if (!rightChanged && join.kind != Join.Kind.FULL) {
      return new BagChange(
          side -> ofLeftRows(join, left.on(side), side), left.touched().orElse(null));
    }
    BagChange right = bags.stored(rules.change(join.right));
    if (join.kind == Join.Kind.INNER) {
      return inner(join, left, right);
    }
    return hasSmallGroups(join) ? byKey(join, left, right) : byLeftRow(join, left, right);
  }

  /** Whether {@link #byKey} must be used, or reads no more left rows than {@link #byLeftRow}. */
  private boolean hasSmallGroups(Sides join) {
    return !join.leftKey.isEmpty()
        && (join.kind == Join.Kind.FULL
            || !versions.mayDiffer(join.left)
            || facts.of(join.left).isKey(Lists.map(join.leftKey, join.left.columns()::get)));
  }

  /**
   * Any join but a full one gives each left row its result alone: (A + B) join R is A join R plus B
   * join R. So while R stays, the change is dL join R.
   */
  private Bag ofLeftRows(Sides join, Bag rows, Side side) {
    if (rows.isEmpty()) {
      return rows;
    }
    Rel right =
        join.isLateral()
            ? join.right
            : versions
                .rows(
                    join.right,
                    side,
                    restriction(() -> bags.pick(rows, join.leftKey), join.rightKey))
                .as(join.right);
    return bags.define(join.over(rows.as(join.left), right));
  }

  /**
   * A version's L join R is (K + dL) join R. Of K join R, the part that both versions have cancels,
   * which leaves dL join R + K join dR.
   */
  private BagChange inner(Sides join, BagChange left, BagChange right) {
    Bag kept = kept(join, left, right);
    return new BagChange(
        side ->
            bags.union(
                ofLeftRows(join, left.on(side), side),
                kept.isEmpty() || right.on(side).isEmpty()
                    ? Bag.EMPTY
                    : bags.define(join.over(kept.as(join.left), right.on(side).as(join.right)))),
        null);
  }

  /**
   * A row of K that matches no row of dR has the same matches in both versions, and so the same
   * result. With T for the others, the change is (dL + T) join R.
   */
  private BagChange byLeftRow(Sides join, BagChange left, BagChange right) {
    Bag kept = bags.stored(kept(join, left, right));
    Bag rest = matching(Join.Kind.ANTI, join, kept, right.inserted());
    Bag affected =
        bags.stored(
            bags.union(
                matching(Join.Kind.SEMI, join, kept, right.inserted()),
                matching(Join.Kind.SEMI, join, rest, right.deleted())));
    return new BagChange(side -> ofLeftRows(join, bags.union(left.on(side), affected), side), null);
  }

  private Bag matching(Join.Kind kind, Sides join, Bag left, Bag right) {
    if (left.isEmpty() || right.isEmpty()) {
      return kind == Join.Kind.ANTI ? left : Bag.EMPTY;
    }
    return bags.define(Join.of(kind, left.as(join.left), right.as(join.right), join.match));
  }

  /** Rows meet only if their keys are equal, so only the keys of changed rows give other rows. */
  private BagChange byKey(Sides join, BagChange left, BagChange right) {
    KeySet keys =
        KeySet.of(
            bags.union(rules.keys(left, join.leftKey), rules.keys(right, join.rightKey)), bags);
    Restriction onLeft = Restriction.of(keys, join.leftKey);
    if (join.kind != Join.Kind.FULL) {
      return rules.allOf(join.node, onLeft);
    }
    Restriction onRight = Restriction.of(keys, join.rightKey);
    return new BagChange(
        side ->
            bags.define(
                join.over(
                    versions.rows(join.left, side, onLeft).as(join.left),
                    versions.rows(join.right, side, onRight).as(join.right))),
        null);
  }

  /** At least the rows of K that may match a row of dR. */
  private Bag kept(Sides join, BagChange left, BagChange right) {
    Restriction near = restriction(() -> rules.keys(right, join.rightKey), join.leftKey);
    return bags.without(
        versions.rows(join.left, Side.NEW, near), bags.stored(near.apply(left.inserted(), bags)));
  }

  private Restriction restriction(Supplier<Bag> values, List<Integer> positions) {
    return positions.isEmpty()
        ? Restriction.ALL
        : Restriction.of(KeySet.of(values.get(), bags), positions);
  }
}
