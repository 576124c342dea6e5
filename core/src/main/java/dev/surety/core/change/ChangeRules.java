package dev.surety.core.change;

import dev.surety.core.change.BagChange.Side;
import dev.surety.core.facts.Facts;
import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.GroupingSets;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Recursion;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Sample;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.SetOperation;
import dev.surety.core.plan.Sort;
import dev.surety.core.plan.Union;
import dev.surety.core.plan.Window;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import javax.annotation.Nullable;

/**
 * One rule for each operator, which gives the change of its rows from those of its inputs. A rule
 * keeps what {@link BagChange} promises, or throws {@link NoRule}.
 */
final class ChangeRules {
  final Versions versions;
  final Bags bags;
  final Set<Step> steps = EnumSet.noneOf(Step.class);
  long groups;

  private final Definitions definitions;
  private final JoinRules joins;
  private final Map<Rel, BagChange> known = new IdentityHashMap<>();
  @Nullable private final Addition addition;

  ChangeRules(Definitions definitions, Inputs inputs, Bags bags, @Nullable Addition addition) {
    this.definitions = definitions;
    this.versions = new Versions(definitions, inputs, bags);
    this.bags = bags;
    this.joins = new JoinRules(this, new Facts(definitions));
    this.addition = addition;
  }

  /** The operator of a node, if no rule gives its change from those of its inputs. */
  static Optional<String> lacking(Rel node) {
    if (node instanceof Sort) {
      return Optional.of("LIMIT");
    }
    if (node instanceof GroupingSets || node instanceof Recursion || node instanceof Sample) {
      return Optional.of(
          node instanceof GroupingSets
              ? "grouping sets"
              : node instanceof Sample ? "a sample" : "a recursive CTE");
    }
    if (node instanceof Window && keysOf(node).isEmpty()) {
      return Optional.of("a window with no PARTITION BY");
    }
    boolean full = node instanceof Join && ((Join) node).kind() == Join.Kind.FULL;
    return full && new Sides(node).leftKey.isEmpty()
        ? Optional.of("a full join that is not on equal keys")
        : Optional.empty();
  }

  BagChange change(Rel node) {
    BagChange change = known.get(node);
    if (change == null) {
      change = versions.mayDiffer(node) ? derive(node) : BagChange.NONE;
      known.put(node, change);
    }
    return change;
  }

  private BagChange derive(Rel node) {
    Rel behind = definitions.behind(node);
    if (behind != null) {
      return change(behind);
    }
    if (node instanceof Scan) {
      return versions.changeOf(((Scan) node).table());
    }
    if (versions.subqueriesMayDiffer(node)) {
      throw new NoRule("a subquery of it reads a table that changed");
    }
    Optional<String> lacking = lacking(node);
    if (lacking.isPresent()) {
      throw new NoRule("no change rule covers " + lacking.get());
    }
    if (Sides.isJoin(node)) {
      return joins.change(new Sides(node));
    }
    if (node instanceof Union) {
      return union(node);
    }
    if (node instanceof Aggregate) {
      return aggregate((Aggregate) node);
    }
    if (node instanceof Window || node instanceof SetOperation) {
      List<Integer> key = keysOf(node);
      return touched(node, node instanceof Window ? Step.PARTITIONS : Step.GROUPS, key, key);
    }
    return rowByRow(node);
  }

  /** The positions, in the input, of the columns by which a node keeps its rows apart. */
  private static List<Integer> keysOf(Rel node) {
    if (node instanceof SetOperation) {
      return Positions.first(node.columns().size());
    }
    List<Expr> keys =
        node instanceof Window
            ? ((Window) node).partition()
            : Lists.map(((Aggregate) node).keys(), Assignment::value);
    return Lists.filter(Positions.of(keys, node.inputs().get(0)), at -> at >= 0);
  }

  /** A filter, a projection and UNNEST treat each row alone, so f(A + B) = f(A) + f(B). */
  private BagChange rowByRow(Rel node) {
    Rel input = node.inputs().get(0);
    BagChange below = change(input);
    IntUnaryOperator up = node instanceof Project ? Positions.up((Project) node) : at -> at;
    return new BagChange(
        side -> {
          Bag rows = below.on(side);
          return rows.isEmpty() ? rows : bags.define(node.map(rows::as, expr -> expr));
        },
        below
            .touched()
            .flatMap(keys -> Optional.of(keys.through(up)).filter(kept -> kept.isAsStrictAs(keys)))
            .orElse(null));
  }

  /** UNION ALL is a sum of bags, so its change is the sum of theirs. */
  private BagChange union(Rel node) {
    List<BagChange> parts = Lists.map(node.inputs(), this::change);
    return new BagChange(side -> bags.union(Lists.map(parts, part -> part.on(side))), null);
  }

  private BagChange aggregate(Aggregate node) {
    if (addition != null && addition.isFor(node)) {
      return addition.change(this);
    }
    List<Integer> key = keysOf(node);
    if (key.isEmpty()) {
      throw new NoRule("an aggregate of it has one group, and cannot be kept by addition");
    }
    List<Integer> own =
        Lists.filter(
            Positions.first(node.keys().size()),
            at -> node.keys().get(at).value() instanceof Column);
    return touched(node, Step.GROUPS, key, own);
  }

  /**
   * An aggregate, a window, INTERSECT and EXCEPT give the rows of each key from the input rows of
   * that key alone. So only a key that a changed row has can give other rows than before.
   */
  private BagChange touched(Rel node, Step step, List<Integer> inputKey, List<Integer> ownKey) {
    Bag values = bags.union(Lists.map(node.inputs(), input -> keys(change(input), inputKey)));
    Restriction keys = Restriction.of(KeySet.of(values, bags), ownKey);
    steps.add(step);
    groups += keys.size();
    return allOf(node, keys);
  }

  /** The change that deletes all the old rows with some keys, and inserts all the new ones. */
  BagChange allOf(Rel node, Restriction keys) {
    return new BagChange(side -> versions.rows(node, side, keys), keys);
  }

  /** At least the values that the rows of a change have at these positions. */
  Bag keys(BagChange change, List<Integer> positions) {
    return change
        .touched()
        .flatMap(keys -> keys.valuesAt(positions, bags))
        .orElseGet(
            () -> bags.pick(bags.union(change.on(Side.NEW), change.on(Side.OLD)), positions));
  }
}
