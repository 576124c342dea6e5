package dev.surety.core.change;

import dev.surety.core.engine.Workspace;
import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.core.plan.Union;
import dev.surety.core.plan.Unnest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Arithmetic on bags of rows, in a workspace. Rows are the same only if they are identical. */
public final class Bags {
  private static final Literal ZERO = Literal.of(Type.BIGINT, 0);

  private final Workspace workspace;
  private final String name;

  /** {@code name} is what an error calls these rows. */
  public Bags(Workspace workspace, String name) {
    this.workspace = workspace;
    this.name = name;
  }

  /**
   * Rows that are computed as a part of each plan that reads them, and guard it as a model does.
   */
  Bag define(Rel plan) {
    Table table = tableFor(plan);
    workspace.define(table, plan);
    return Bag.of(table);
  }

  Bag store(Rel plan) {
    Table table = tableFor(plan);
    return Bag.stored(table, workspace.store(table, plan));
  }

  /** The same rows, computed now if they were only defined. */
  public Bag stored(Bag bag) {
    return bag.isStored() ? bag : store(bag.scan());
  }

  BagChange stored(BagChange change) {
    return new BagChange(side -> stored(change.on(side)), change.touched().orElse(null));
  }

  /** The cells of a plan that has one row. */
  List<Optional<String>> fetch(Rel plan) {
    return workspace.fetch(plan).cells().get(0);
  }

  private Table tableFor(Rel plan) {
    if (plan.columns().isEmpty()) {
      throw new NoRule("a step of it has no columns");
    }
    List<Column> columns = new ArrayList<>();
    plan.columns().forEach(column -> columns.add(new Column("c" + columns.size(), column.type())));
    return new Table(name, columns);
  }

  /** An operator over a bag, which has no rows if the bag has none. */
  Bag map(Bag bag, Function<Scan, Rel> operator) {
    return bag.isEmpty() ? bag : define(operator.apply(bag.scan()));
  }

  Bag union(Bag... bags) {
    return union(List.of(bags));
  }

  Bag union(List<Bag> bags) {
    List<Bag> parts = Lists.filter(bags, bag -> !bag.isEmpty());
    if (parts.size() < 2) {
      return parts.isEmpty() ? Bag.EMPTY : parts.get(0);
    }
    return define(new Union(parts.get(0).scan().columns(), Lists.map(parts, Bag::scan)));
  }

  /** The columns at these positions. */
  Bag pick(Bag bag, List<Integer> positions) {
    return map(
        bag,
        rows ->
            new Project(
                rows, Lists.map(positions, at -> Assignment.named("key", rows.columns().get(at)))));
  }

  /** The rows of both, with a last column that is 1 on those of {@code plus} and else -1. */
  Bag signed(Bag plus, Bag minus) {
    return union(withSign(plus, 1), withSign(minus, -1));
  }

  private Bag withSign(Bag bag, int sign) {
    Assignment last = Assignment.named("sign", Literal.of(Type.BIGINT, sign));
    return map(
        bag,
        rows ->
            new Project(
                rows, Lists.concat(Lists.map(rows.columns(), Assignment::keep), List.of(last))));
  }

  /** The smallest change that makes {@code after} of {@code before}, in stored bags. */
  public BagChange difference(Bag after, Bag before) {
    if (after.isEmpty() || before.isEmpty()) {
      return BagChange.of(stored(after), stored(before));
    }
    Scan rows = signed(after, before).scan();
    List<Column> values = rows.columns().subList(0, rows.columns().size() - 1);
    List<Assignment> keys = new ArrayList<>();
    List<Assignment> result = new ArrayList<>();
    for (Column value : values) {
      List<Assignment> parts = Lists.map(Identity.of(value), part -> Assignment.named("key", part));
      keys.addAll(parts);
      result.add(Assignment.keep(parts.get(0).column()));
    }
    Column sum = new Column("sum", Type.HUGEINT);
    List<AggregateCall> calls =
        List.of(AggregateCall.of(sum, "sum", rows.columns().get(values.size())));
    result.add(Assignment.named("times", Cast.to(Type.BIGINT, sum)));
    Expr remains = Exprs.compare("<>", sum, Literal.of(Type.HUGEINT, 0));
    Bag net = store(new Project(new Filter(new Aggregate(rows, keys, calls), remains), result));
    return BagChange.of(stored(repeated(net, ">")), stored(repeated(net, "<")));
  }

  /** Each row whose last column compares so with zero, as often as that column says. */
  private Bag repeated(Bag net, String comparison) {
    return map(
        net,
        rows -> {
          int last = rows.columns().size() - 1;
          Column times = rows.columns().get(last);
          Expr copies =
              Call.of("range", Type.named("BIGINT[]"), Call.of("abs", Type.BIGINT, times));
          Rel all =
              new Unnest(
                  new Filter(rows, Exprs.compare(comparison, times, ZERO)),
                  List.of(new Assignment(new Column("copy", Type.BIGINT), copies)));
          return new Project(all, Lists.map(rows.columns().subList(0, last), Assignment::keep));
        });
  }

  /**
   * {@code whole} less some of its own rows. Only those that are like one of them are grouped.
   *
   * @throws NoRule if a row is not there, as when a sum of doubles came out otherwise this time
   */
  Bag without(Bag whole, Bag part) {
    if (part.isEmpty()) {
      return whole;
    }
    BagChange rest = difference(alike(Join.Kind.SEMI, whole, part), part);
    if (!rest.deleted().isEmpty()) {
      throw new NoRule("a step of it does not give the same digits each time");
    }
    return union(alike(Join.Kind.ANTI, whole, part), rest.inserted());
  }

  private Bag alike(Join.Kind kind, Bag rows, Bag others) {
    Scan right = others.scan();
    return map(
        rows,
        left ->
            Join.of(
                kind,
                left,
                right,
                Exprs.and(
                    Lists.zip(
                        Lists.flatMap(left.columns(), Identity::of),
                        Lists.flatMap(right.columns(), Identity::of),
                        Exprs::notDistinct))));
  }

  /** The rows that agree with none of {@code others} at these positions. NULLs are equal. */
  Bag unmatched(Bag rows, Bag others, List<Integer> positions) {
    if (others.isEmpty()) {
      return rows;
    }
    Scan right = others.scan();
    return map(
        rows,
        left ->
            Join.of(
                Join.Kind.ANTI,
                left,
                right,
                Exprs.and(
                    Lists.map(
                        positions,
                        at ->
                            Exprs.notDistinct(left.columns().get(at), right.columns().get(at))))));
  }
}
