package dev.surety.core.change;

import dev.surety.core.change.BagChange.Side;
import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Recursion;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.SetOperation;
import dev.surety.core.plan.Sort;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Union;
import dev.surety.core.plan.Unnest;
import dev.surety.core.plan.Window;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;

/**
 * The old or the new rows of any node of a plan that meet a restriction. The restriction is moved
 * down to the inputs, as far as it leaves groups, partitions and matches whole.
 */
final class Versions {
  private final Definitions definitions;
  private final Inputs inputs;
  private final Bags bags;
  private final Map<Rel, Boolean> changing = new IdentityHashMap<>();
  private final Map<List<Object>, Bag> known = new HashMap<>();
  private final Map<List<Object>, Bag> read = new HashMap<>();

  Versions(Definitions definitions, Inputs inputs, Bags bags) {
    this.definitions = definitions;
    this.inputs = inputs;
    this.bags = bags;
  }

  /** Whether a node reads an input that changed, in any way. */
  boolean mayDiffer(Rel node) {
    Boolean differs = changing.get(node);
    if (differs == null) {
      Rel behind = definitions.behind(node);
      if (behind == null && node instanceof Scan) {
        differs = differs(((Scan) node).table());
      } else {
        List<Rel> below = behind == null ? node.inputs() : List.of(behind);
        differs = below.stream().anyMatch(this::mayDiffer) || subqueriesMayDiffer(node);
      }
      changing.put(node, differs);
    }
    return differs;
  }

  boolean subqueriesMayDiffer(Rel node) {
    return Lists.flatMap(node.expressions(), Plans::subqueries).stream()
        .anyMatch(subquery -> mayDiffer(subquery.plan()));
  }

  /** A node whose subqueries may differ has no old rows here: no rule asks for them. */
  Bag rows(Rel node, Side side, Restriction wanted) {
    if (wanted.admitsNothing()) {
      return Bag.EMPTY;
    }
    List<Object> question = List.of(node, mayDiffer(node) ? side : Side.NEW, wanted);
    Bag rows = known.get(question);
    if (rows == null) {
      rows = find(node, side, wanted);
      known.put(question, rows);
    }
    return rows;
  }

  private Bag find(Rel node, Side side, Restriction wanted) {
    Rel behind = definitions.behind(node);
    if (behind != null) {
      return rows(behind, side, wanted);
    }
    if (node instanceof Scan) {
      return ofInput(((Scan) node).table(), side, wanted);
    }
    if (Sides.isJoin(node)) {
      Sides join = new Sides(node);
      Restriction left = join.onLeft(wanted);
      Rel right =
          join.isLateral()
              ? join.right
              : rows(join.right, side, join.onRight(wanted)).as(join.right);
      Bag all = bags.define(join.over(rows(join.left, side, left).as(join.left), right));
      return left.isAsStrictAs(wanted) ? all : wanted.apply(all, bags);
    }
    if (node instanceof Recursion || node.inputs().isEmpty()) {
      return wanted.apply(bags.define(node), bags);
    }
    Restriction below = wanted.through(downward(node));
    // A step that gives no columns, as in SELECT 1, has no table to stand in for it.
    Bag all =
        bags.define(
            node.map(
                input -> input.columns().isEmpty() ? input : rows(input, side, below).as(input),
                expr -> expr));
    return below.isAsStrictAs(wanted) ? all : wanted.apply(all, bags);
  }

  /** Where a column of a node stands in its inputs, if rows that differ in it never meet there. */
  private static IntUnaryOperator downward(Rel node) {
    Rel input = node.inputs().get(0);
    if (node instanceof Project) {
      return Positions.down(((Project) node).assignments(), input);
    }
    if (node instanceof Aggregate) {
      return Positions.down(((Aggregate) node).keys(), input);
    }
    if (node instanceof Window) {
      return at -> ((Window) node).partition().contains(node.columns().get(at)) ? at : -1;
    }
    if (node instanceof Filter
        || node instanceof Unnest
        || node instanceof Union
        || node instanceof SetOperation) {
      return at -> at < input.columns().size() ? at : -1;
    }
    return at -> -1;
  }

  /** The old rows are the new ones with the change undone, so no old file is needed. */
  private Bag ofInput(Table table, Side side, Restriction wanted) {
    List<Object> question = List.of(table, wanted);
    Supplier<Bag> scan = () -> readable(wanted.rowsOf(table, inputs, bags), table);
    if (side == Side.NEW || !differs(table)) {
      return Objects.requireNonNullElseGet(read.get(question), scan);
    }
    // Both versions come from one scan, if the old one is asked for first.
    Bag now = read.computeIfAbsent(question, unused -> withinBudget(scan.get(), table));
    BagChange change = changeOf(table);
    Bag inserted = wanted.apply(change.inserted(), bags);
    Bag kept =
        definitions
            .key(table, inputs::isRead)
            .map(key -> bags.unmatched(now, inserted, key))
            .orElseGet(() -> bags.without(now, bags.stored(inserted)));
    return bags.union(kept, wanted.apply(change.deleted(), bags));
  }

  private boolean differs(Table input) {
    return inputs.change(input) != BagChange.NONE;
  }

  private Bag withinBudget(Bag rows, Table input) {
    long budget = inputs.budget(input);
    Bag first = bags.store(new Sort(rows.scan(), List.of(), 0, budget, Expr.NOWHERE));
    if (first.count() == budget) {
      throw new NoRule("so much of " + input + " is touched that a recompute costs less");
    }
    return first;
  }

  BagChange changeOf(Table input) {
    return new BagChange(side -> readable(inputs.change(input).on(side), input), null);
  }

  /** With NULL in the columns that nothing reads, so that they neither cost nor tell rows apart. */
  private Bag readable(Bag rows, Table input) {
    if (input.columns().stream().allMatch(inputs::isRead)) {
      return rows;
    }
    return bags.map(
        rows,
        scan ->
            new Project(
                scan,
                Lists.zip(
                    input.columns(),
                    scan.columns(),
                    (declared, column) ->
                        inputs.isRead(declared)
                            ? Assignment.keep(column)
                            : Assignment.named(column.name(), Literal.nullOf(column.type())))));
  }
}
