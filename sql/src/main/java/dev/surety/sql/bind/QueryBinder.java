package dev.surety.sql.bind;

import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Recursion;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Union;
import java.util.List;

/** Binds a query of any kind. The names of the result's columns may repeat. */
final class QueryBinder {
  private QueryBinder() {}

  static Rel bind(Node query, Context outer) {
    outer.session.enter(query);
    Context context = outer;
    for (Node cte : Survey.ctes(query)) {
      context = context.withCte(cte);
    }
    Rel plan;
    switch (query.type()) {
      case "SELECT_NODE":
        plan =
            SelectBinder.bind(query, FromBinder.bind(query.node("from_table"), context), context);
        break;
      case "SET_OPERATION_NODE":
        plan = SetOperations.bind(query, context);
        break;
      case "RECURSIVE_CTE_NODE":
        plan = recursion(query, context);
        break;
      case Nodes.RELATION:
        plan = ((Assembly) query.get("assembly")).rows((Relation) query.get("relation"), context);
        break;
      default:
        throw Errors.unsupported(query.type(), query);
    }
    outer.session.leave();
    return plan;
  }

  /** The anchor alone decides the types, and the step is cast to them. */
  private static Rel recursion(Node query, Context context) {
    if (!query.nodes("modifiers").isEmpty()) {
      throw Errors.unsupported("ORDER BY or LIMIT on a recursive CTE", query);
    }
    Rel anchor = bind(query.node("left"), context);
    List<String> names = Binding.renamed(names(anchor), query.texts("aliases"));
    List<Column> columns =
        Lists.zip(
            Binding.distinct(names),
            anchor.columns(),
            (name, column) -> new Column(name, column.type()));
    Table table = new Table(query.text("cte_name"), Lists.map(columns, Column::fresh));
    NamedQuery working = NamedQuery.working(table, context);
    Rel step = bind(query.node("right"), context.stepOf(working));
    SetOperations.requireSameWidth(anchor, step, query.node("right"));
    Session session = context.session;
    int position = SetOperations.position(query.node("right"));
    Rel cast =
        project(
            step,
            Lists.zip(
                step.columns(),
                columns,
                (from, to) -> session.typer.coerce(session.term(from), to.type(), position)));
    boolean all = query.flag("union_all");
    if (working.isRead()) {
      return new Recursion(table, columns, anchor, cast, !all);
    }
    Rel union = new Union(columns, List.of(anchor, cast));
    return all ? union : distinct(union, columns.size(), session);
  }

  static List<String> names(Rel plan) {
    return Lists.map(plan.columns(), Column::name);
  }

  /** Just these values of a plan's rows; the plan itself if they are its columns. */
  static Rel project(Rel plan, List<Expr> values) {
    if (values.equals(plan.columns())) {
      return plan;
    }
    return new Project(
        plan,
        Lists.map(
            values,
            value -> {
              Expr source = value instanceof Cast ? ((Cast) value).operand() : value;
              return Assignment.named(
                  source instanceof Column ? ((Column) source).name() : "value", value);
            }));
  }

  /** One row for each value of the first columns. As in DuckDB, the others come from any row. */
  static Rel distinct(Rel plan, int keyCount, Session session) {
    List<Column> columns = plan.columns();
    return new Aggregate(
        plan,
        Lists.map(
            columns.subList(0, keyCount), key -> session.assign(key.name(), session.term(key))),
        Lists.map(
            columns.subList(keyCount, columns.size()),
            other -> AggregateCall.of(other.fresh(), "first", other)));
  }
}
