package dev.surety.sql.bind;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Table;
import java.util.List;
import java.util.function.Supplier;
import javax.annotation.Nullable;

/**
 * A query that a program builds step by step, from {@link SqlReader#scan}. Each step is bound at
 * once, by the code that binds SQL, and throws a {@link BuildException} if it is wrong. Its {@code
 * origin} is the place in the program that asks for it. Immutable, and safe for use by many
 * threads.
 */
public final class Relation {
  /** What has become of the order of the last sort. */
  private enum Order {
    NONE,
    KEPT,
    LOST
  }

  private final Supplier<Session> sessions;
  private final Step step;
  private final Trial trial;
  private final int depth;
  private final boolean correlated;
  private final boolean stored;
  private final Order order;

  private Relation(Supplier<Session> sessions, Step step, boolean stored, boolean sorts) {
    this.sessions = sessions;
    this.step = step;
    this.stored = stored;
    this.depth = step.depth();
    if (depth > Limits.NESTING) {
      throw Limits.tooDeep(Expr.NOWHERE);
    }
    this.trial = Assembly.trial(step, sessions.get());
    List<Relation> inputs = step.inputs();
    this.correlated =
        inputs.stream().anyMatch(each -> each.correlated) || trial.readsOuterColumns();
    if (sorts || inputs.isEmpty() || inputs.get(0).order == Order.NONE) {
      this.order = sorts ? Order.KEPT : Order.NONE;
    } else {
      this.order = inputs.get(0).isOrdered() && trial.onlyProjects() ? Order.KEPT : Order.LOST;
    }
  }

  static Relation scan(Object origin, Table table, String name, Supplier<Session> sessions) {
    Step.Operation operation =
        site -> {
          Scan scan = site.context.session.scan(table);
          Binding binding = Binding.of(name, QueryBinder.names(scan), scan.columns());
          return new From(scan, Scope.of(binding));
        };
    return new Relation(sessions, new Step(origin, List.of(), List.of(), operation), true, false);
  }

  /** Its columns. Names that repeat are numbered. */
  public List<Column> columns() {
    return trial.columns();
  }

  /** The name of its table, or one that is made of those of its tables. */
  public String name() {
    return Projections.nameOf(trial.scope());
  }

  /** The name of a column with that of its table, if only one table has it. */
  public List<String> path(String column) {
    return trial
        .scope()
        .unqualified(column, Expr.NOWHERE)
        .map(found -> found.path(column))
        .orElseThrow(
            () -> Errors.unknown("column", column, Expr.NOWHERE, trial.scope().columnNames()));
  }

  /** A plan in which a relation that is read twice is a CTE. */
  public BuiltPlan plan() {
    return Assembly.plan(this, sessions.get());
  }

  /** The same rows as one table of another name. */
  public Relation as(Object origin, String name) {
    Step.Operation operation =
        site -> Projections.named(Projections.all(site.input(0), site.context), name);
    return new Relation(
        sessions, new Step(origin, List.of(this), List.of(), operation), stored, false);
  }

  public Relation filter(Object origin, Syntax condition) {
    return then(
        origin,
        List.of(condition),
        site -> {
          From from = site.input(0);
          Node node = from.scope.qualify(site.expressions().get(0));
          Expr test = new ExprBinder(site.context, from.scope, "a filter").condition(node);
          return new From(Filter.of(from.plan, test), from.scope);
        });
  }

  /** A SELECT. An item whose name is empty must be a column, and keeps its own. */
  public Relation select(Object origin, List<Syntax> items, List<String> names) {
    return then(
        origin, items, site -> Projections.select(site.input(0), items(site, names), site.context));
  }

  /** All columns, with each item in the place of the column of its name, or else at the end. */
  public Relation mutate(Object origin, List<Syntax> items, List<String> names) {
    return then(origin, items, site -> Projections.mutate(site.input(0), items(site, names), site));
  }

  public Relation drop(Object origin, List<Syntax> columns) {
    return then(origin, columns, site -> Projections.drop(site.input(0), site.expressions(), site));
  }

  public Relation rename(Object origin, Syntax column, String name) {
    return then(
        origin,
        List.of(column),
        site -> Projections.rename(site.input(0), site.expressions().get(0), name, site));
  }

  /** Groups by the first {@code keyCount} items. Each of the sets holds places among those. */
  public Relation aggregate(
      Object origin,
      List<Syntax> items,
      List<String> names,
      int keyCount,
      List<List<Integer>> sets) {
    return then(
        origin,
        items,
        site ->
            Projections.aggregate(site.input(0), items(site, names), keyCount, sets, site.context));
  }

  private static List<Node> items(Step.Site site, List<String> names) {
    return Lists.zip(site.expressions(), names, (item, name) -> item.with(Node.ALIAS, name));
  }

  public Relation distinct(Object origin) {
    return then(
        origin,
        List.of(),
        site -> {
          From from = site.input(0);
          Rel rows = Projections.all(from, site.context);
          return Projections.named(
              QueryBinder.distinct(rows, rows.columns().size(), site.context.session),
              Projections.nameOf(from.scope));
        });
  }

  /**
   * A join on all of the conditions and the names.
   *
   * @param type one of INNER, LEFT, RIGHT, FULL, SEMI and ANTI
   */
  public Relation join(
      Object origin,
      Relation right,
      String type,
      boolean asOf,
      List<Syntax> conditions,
      List<String> using) {
    Step.Operation operation =
        site -> {
          Node join =
              Node.of(site.position, "join_type", type, "using_columns", using)
                  .with("ref_type", asOf ? "ASOF" : "REGULAR");
          if (!conditions.isEmpty()) {
            join = join.with("condition", Nodes.and(site.expressions(), site.position));
          }
          return Joins.bind(join, site.input(0), site.input(1), false, site.context);
        };
    return then(new Step(origin, List.of(this, right), conditions, operation));
  }

  /**
   * A set operation.
   *
   * @param type one of UNION, UNION_BY_NAME, INTERSECT and EXCEPT
   */
  public Relation combine(Object origin, Relation right, String type, boolean all) {
    Combining operation = new Combining(type, all, name());
    List<Relation> sides =
        Lists.flatMap(
            List.of(this, right),
            side ->
                operation.continues(side.step.operation()) ? side.step.inputs() : List.of(side));
    return then(new Step(origin, sides, List.of(), operation));
  }

  public Relation orderBy(Object origin, List<OrderSyntax> keys) {
    Step sort = new Step(origin, List.of(this), Lists.map(keys, OrderSyntax::entry), Sorting.UNCUT);
    return new Relation(sessions, sort, false, true);
  }

  /** Skips and limits rows, in the order of the last sort if any. No count is negative. */
  public Relation cut(Object origin, long offset, @Nullable Long limit) {
    if (order == Order.LOST) {
      throw new PlanException(
          Errors.INVALID,
          "the rows are no longer in the order that they were given",
          Expr.NOWHERE,
          "order them just before they are limited");
    }
    Sorting cut = new Sorting(offset, limit);
    return order == Order.KEPT ? cutAtSort(cut) : then(origin, List.of(), cut);
  }

  /** A plan's limit follows only the order of its own node, so it goes below the projections. */
  private Relation cutAtSort(Sorting cut) {
    return step.operation() instanceof Sorting
        ? new Relation(sessions, step.with(((Sorting) step.operation()).then(cut)), false, true)
        : then(step.over(step.inputs().get(0).cutAtSort(cut)));
  }

  private Relation then(Object origin, List<Syntax> expressions, Step.Operation operation) {
    return then(new Step(origin, List.of(this), expressions, operation));
  }

  private Relation then(Step next) {
    return new Relation(sessions, next, false, false);
  }

  Step step() {
    return step;
  }

  int depth() {
    return depth;
  }

  Trial trial() {
    return trial;
  }

  boolean isCorrelated() {
    return correlated;
  }

  boolean isOrdered() {
    return order == Order.KEPT;
  }

  /** A stored table is simply read again, and correlated rows differ from place to place. */
  boolean isShareable() {
    return !stored && !correlated;
  }
}
