package dev.surety.core.refute;

import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.AsOfJoin;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Case;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Cte;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Frame;
import dev.surety.core.plan.GroupingSets;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Recursion;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Sample;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Series;
import dev.surety.core.plan.SetOperation;
import dev.surety.core.plan.Sort;
import dev.surety.core.plan.Subquery;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.core.plan.Union;
import dev.surety.core.plan.Unnest;
import dev.surety.core.plan.Values;
import dev.surety.core.plan.Window;
import dev.surety.core.plan.WindowCall;
import dev.surety.core.plan.WorkingScan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Makes one plan compute its result in many worlds at once. Each row carries the number of its
 * world, and meets only rows with the same number.
 *
 * <p>This is for the search alone. It need not be exact, since nothing that it finds is believed
 * before the real plan has shown it again.
 */
final class WorldTagger implements Rel.Visitor<WorldTagger.Tagged> {
  /** The aggregates that are 0, and not NULL, over no rows. */
  private static final Set<String> COUNTS =
      Set.of("count_star", "count", "approx_count_distinct", "regr_count", "entropy");

  private final Batch batch;
  private final Map<Cte, Cte> ctes = new HashMap<>();
  private final Map<Table, Table> workingTables = new HashMap<>();
  /** Copies of source columns that nothing reads. They are left out, or else NULL. */
  private final Set<Column> unread = new HashSet<>();

  private boolean inCorrelatedRecursion;

  /** A plan that has the world, the columns of the original that are read, and perhaps others. */
  static final class Tagged {
    private final Rel rows;
    private final Column world;

    Tagged(Rel rows, Column world) {
      this.rows = rows;
      this.world = world;
    }
  }

  private WorldTagger(Batch batch) {
    this.batch = batch;
  }

  /** The plan over the tables of the batch, with the world as a new first column. */
  static Rel apply(Rel plan, Batch batch) {
    return new WorldTagger(batch).worldFirst(plan);
  }

  private Rel worldFirst(Rel node) {
    Tagged tagged = node.accept(this);
    return keep(tagged.rows, prepend(tagged.world, node.columns()));
  }

  @Override
  public Tagged scan(Scan node) {
    return read(batch.rowsOf(node.table()), batch.places(node.table()), node);
  }

  @Override
  public Tagged cteScan(CteScan node) {
    List<Column> columns = node.cte().plan().columns();
    Cte shared = ctes.get(node.cte());
    if (shared == null) {
      Tagged tagged = node.cte().plan().accept(this);
      shared = new Cte(node.cte().name(), keep(tagged.rows, prepend(tagged.world, live(columns))));
      ctes.put(node.cte(), shared);
    }
    List<Integer> places =
        IntStream.range(0, columns.size())
            .filter(place -> !unread.contains(columns.get(place)))
            .boxed()
            .collect(Collectors.toList());
    return read(shared, places, node);
  }

  /** A scan of a plan that has the world, and then the node's columns at these places. */
  private Tagged read(Cte cte, List<Integer> places, Rel node) {
    List<Column> columns = Lists.map(places, node.columns()::get);
    unread.addAll(node.columns());
    columns.forEach(unread::remove);
    Column world = Batch.newWorldColumn();
    return new Tagged(new CteScan(cte, prepend(world, columns)), world);
  }

  private List<Column> live(List<Column> columns) {
    return Lists.filter(columns, column -> !unread.contains(column));
  }

  @Override
  public Tagged values(Values node) {
    return inEveryWorld(node);
  }

  @Override
  public Tagged series(Series node) {
    return inEveryWorld(node);
  }

  private Tagged inEveryWorld(Rel node) {
    Rel worlds = batch.worlds();
    Column world = worlds.columns().get(0);
    Rel rows = node.map(input -> input, expr -> in(world, expr));
    return new Tagged(Join.of(Join.Kind.INNER, worlds, rows, Literal.TRUE), world);
  }

  @Override
  public Tagged filter(Filter node) {
    return rowByRow(node);
  }

  @Override
  public Tagged unnest(Unnest node) {
    return rowByRow(node);
  }

  private Tagged rowByRow(Rel node) {
    Tagged input = node.inputs().get(0).accept(this);
    return new Tagged(node.map(old -> input.rows, expr -> in(input.world, expr)), input.world);
  }

  @Override
  public Tagged project(Project node) {
    Tagged input = node.input().accept(this);
    List<Assignment> outputs = new ArrayList<>(List.of(Assignment.keep(input.world)));
    for (Assignment each : node.assignments()) {
      if (each.value() instanceof Column && unread.contains(each.value())) {
        unread.add(each.column());
      } else {
        outputs.add(each.map(value -> in(input.world, value)));
      }
    }
    return new Tagged(new Project(input.rows, outputs), input.world);
  }

  @Override
  public Tagged join(Join node) {
    Tagged left = node.left().accept(this);
    if (!Plans.outerColumns(node.right()).isEmpty()) {
      Rel right = in(left.world, node.right());
      Expr condition = in(left.world, node.condition());
      return new Tagged(Join.of(node.kind(), left.rows, right, condition), left.world);
    }
    Tagged right = node.right().accept(this);
    Rel joined = Join.of(node.kind(), left.rows, right.rows, match(node.condition(), left, right));
    if (node.kind() != Join.Kind.FULL) {
      return new Tagged(joined, left.world);
    }
    Assignment world =
        Assignment.named("world", Call.of("coalesce", Type.INTEGER, left.world, right.world));
    return new Tagged(
        new Project(joined, prepend(world, Lists.map(live(node.columns()), Assignment::keep))),
        world.column());
  }

  @Override
  public Tagged asOfJoin(AsOfJoin node) {
    Tagged left = node.left().accept(this);
    Tagged right = node.right().accept(this);
    return new Tagged(
        new AsOfJoin(
            node.outer(),
            left.rows,
            right.rows,
            match(node.condition(), left, right),
            in(left.world, node.leftTime()),
            node.comparison(),
            in(right.world, node.rightTime()),
            node.position()),
        left.world);
  }

  /** The keys of a join must each stay on their own side, or it could not be hashed. */
  private Expr match(Expr condition, Tagged left, Tagged right) {
    Expr sameWorld = Exprs.compare("=", left.world, right.world);
    Expr shared = Case.of(sameWorld, left.world, Literal.nullOf(Type.INTEGER));
    Set<Column> ofLeft = new HashSet<>(left.rows.columns());
    UnaryOperator<Expr> onItsSide =
        expr -> {
          Set<Column> read = Plans.columnsOf(expr);
          if (ofLeft.containsAll(read)) {
            return in(left.world, expr);
          }
          return in(Collections.disjoint(read, ofLeft) ? right.world : shared, expr);
        };
    List<Expr> parts =
        Lists.map(
            Exprs.conjuncts(condition),
            part -> Exprs.isCall(part, "=") ? part.mapOperands(onItsSide) : onItsSide.apply(part));
    return Exprs.and(prepend(sameWorld, parts));
  }

  @Override
  public Tagged aggregate(Aggregate node) {
    Tagged input = rowByRow(node);
    Aggregate plain = (Aggregate) input.rows;
    Assignment world = Assignment.named("world", input.world);
    Rel grouped = new Aggregate(plain.input(), prepend(world, plain.keys()), plain.aggregates());
    Tagged tagged = new Tagged(grouped, world.column());
    return node.keys().isEmpty() ? padded(tagged, node.aggregates(), Map.of()) : tagged;
  }

  @Override
  public Tagged groupingSets(GroupingSets node) {
    Tagged input = rowByRow(node);
    GroupingSets plain = (GroupingSets) input.rows;
    Assignment world = Assignment.named("world", input.world);
    Rel grouped =
        new GroupingSets(
            plain.input(),
            prepend(world, plain.keys()),
            Lists.map(node.sets(), set -> prepend(world.column(), set)),
            plain.aggregates(),
            node.groupings());
    Tagged tagged = new Tagged(grouped, world.column());
    return node.sets().stream().anyMatch(List::isEmpty)
        ? padded(tagged, node.aggregates(), node.groupings())
        : tagged;
  }

  /** Adds the one row that an aggregation without keys has in a world with no input. */
  private Tagged padded(
      Tagged grouped, List<AggregateCall> calls, Map<Column, List<Column>> groupings) {
    Map<Column, Long> whenEmpty = new HashMap<>();
    groupings.forEach((column, keys) -> whenEmpty.put(column, (1L << keys.size()) - 1));
    for (AggregateCall call : Lists.filter(calls, each -> COUNTS.contains(each.name()))) {
      whenEmpty.put(call.output(), 0L);
    }
    Rel worlds = batch.worlds();
    Column world = worlds.columns().get(0);
    List<Assignment> hidden = new ArrayList<>();
    List<Assignment> shown = new ArrayList<>(List.of(Assignment.keep(world)));
    for (Column column : grouped.rows.columns()) {
      Long empty = whenEmpty.get(column);
      Column raw = empty == null ? column : column.fresh();
      hidden.add(new Assignment(raw, column));
      Type type = column.type();
      shown.add(
          new Assignment(
              column,
              empty == null ? raw : Call.of("coalesce", type, raw, Literal.of(type, empty))));
    }
    Expr sameWorld = Exprs.compare("=", world, grouped.world);
    Rel joined = Join.of(Join.Kind.LEFT, worlds, new Project(grouped.rows, hidden), sameWorld);
    return new Tagged(new Project(joined, shown), world);
  }

  @Override
  public Tagged window(Window node) {
    Tagged input = rowByRow(node);
    Window plain = (Window) input.rows;
    List<Expr> partition = prepend(input.world, plain.partition());
    return new Tagged(
        new Window(plain.input(), partition, plain.order(), plain.calls()), input.world);
  }

  @Override
  public Tagged sort(Sort node) {
    Tagged input = rowByRow(node);
    if (!node.cuts()) {
      return input;
    }
    Sort plain = (Sort) input.rows;
    Column place = new Column("place", Type.BIGINT);
    WindowCall number =
        new WindowCall(AggregateCall.of(place, "row_number"), Frame.standard(), false);
    Rel numbered = new Window(plain.input(), List.of(input.world), plain.order(), List.of(number));
    Long limit = node.limit();
    long last = limit == null || limit + node.offset() < 0 ? Long.MAX_VALUE : limit + node.offset();
    Expr kept =
        Exprs.and(
            Exprs.compare(">", place, Literal.of(Type.BIGINT, node.offset())),
            Exprs.compare("<=", place, Literal.of(Type.BIGINT, last)));
    return new Tagged(new Filter(numbered, kept), input.world);
  }

  @Override
  public Tagged sample(Sample node) {
    return sort(new Sort(node.input(), List.of(), 0, node.maxRows(), Expr.NOWHERE));
  }

  @Override
  public Tagged union(Union node) {
    List<Rel> branches = Lists.map(node.branches(), this::worldFirst);
    return withNewWorld(node, columns -> new Union(columns, branches));
  }

  @Override
  public Tagged setOperation(SetOperation node) {
    Rel left = worldFirst(node.left());
    Rel right = worldFirst(node.right());
    return withNewWorld(
        node, columns -> new SetOperation(node.kind(), node.all(), columns, left, right));
  }

  @Override
  public Tagged recursion(Recursion node) {
    Table working = workingTable(node.working());
    Rel anchor = worldFirst(node.anchor());
    Rel step = worldFirst(node.step());
    return withNewWorld(
        node, columns -> new Recursion(working, columns, anchor, step, node.distinct()));
  }

  @Override
  public Tagged workingScan(WorkingScan node) {
    return withNewWorld(node, columns -> new WorkingScan(workingTable(node.working()), columns));
  }

  private Table workingTable(Table plain) {
    return workingTables.computeIfAbsent(
        plain, key -> new Table(key.name(), prepend(Batch.newWorldColumn(), key.columns())));
  }

  private static Tagged withNewWorld(Rel node, Function<List<Column>, Rel> make) {
    Column world = Batch.newWorldColumn();
    return new Tagged(make.apply(prepend(world, node.columns())), world);
  }

  /** The expression as it is in one world. */
  private Expr in(Expr world, Expr expr) {
    if (expr instanceof Column) {
      return unread.contains(expr) ? Literal.nullOf(expr.type()) : expr;
    }
    if (expr instanceof Subquery && expr.operands().size() > 1) {
      return in(world, RowMembership.asScalar((Subquery) expr));
    }
    Expr result = expr.mapOperands(operand -> in(world, operand));
    return result instanceof Subquery
        ? ((Subquery) result).withPlan(in(world, ((Subquery) result).plan()))
        : Mark.moved(result, world);
  }

  /** The rows, in the world of the row around it, of a subquery or the lateral side of a join. */
  private Rel in(Expr world, Rel node) {
    if (Plans.outerColumns(node).isEmpty()
        && !(inCorrelatedRecursion
            && Plans.nodes(node).stream().anyMatch(WorkingScan.class::isInstance))) {
      Tagged all = node.accept(this);
      return keep(new Filter(all.rows, Exprs.compare("=", all.world, world)), node.columns());
    }
    boolean before = inCorrelatedRecursion;
    inCorrelatedRecursion |= node instanceof Recursion;
    Rel result = node.map(input -> in(world, input), expr -> in(world, expr));
    inCorrelatedRecursion = before;
    return result;
  }

  private Rel keep(Rel input, List<Column> columns) {
    Function<Column, Assignment> kept =
        column ->
            new Assignment(
                column, unread.contains(column) ? Literal.nullOf(column.type()) : column);
    return input.columns().equals(columns) ? input : new Project(input, Lists.map(columns, kept));
  }

  private static <T> List<T> prepend(T first, List<? extends T> rest) {
    return Lists.concat(List.of(first), rest);
  }
}
