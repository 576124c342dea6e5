package dev.surety.sql.bind;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.SetOperation;
import dev.surety.core.plan.SortKey;
import dev.surety.core.plan.Type;
import dev.surety.core.plan.Union;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Binds UNION, UNION BY NAME, INTERSECT and EXCEPT. */
final class SetOperations {
  private final Node query;
  private final Session session;
  private final boolean byName;
  private final List<Node> sides = new ArrayList<>();
  private final List<Rel> plans = new ArrayList<>();

  private SetOperations(Node query, Session session) {
    this.query = query;
    this.session = session;
    this.byName = query.text("setop_type").endsWith("NAME");
  }

  static Rel bind(Node query, Context context) {
    SetOperations binder = new SetOperations(query, context.session);
    binder.gather(query);
    for (Node side : binder.sides) {
      binder.plans.add(QueryBinder.bind(side, context));
    }
    Rel plan = binder.combine();
    List<SortKey> order =
        Lists.flatMap(Modifiers.orders(query), each -> binder.sortKeys(each, plan.columns()));
    return Modifiers.sort(plan, order, query, context);
  }

  /** DuckDB types a run of like unions as one, however it is bracketed. */
  private void gather(Node operation) {
    for (Node side : List.of(operation.node("left"), operation.node("right"))) {
      if (side.text("setop_type").startsWith("UNION")
          && side.text("setop_type").equals(query.text("setop_type"))
          && side.flag("setop_all") == query.flag("setop_all")
          && side.nodes("modifiers").isEmpty()
          && Survey.ctes(side).isEmpty()) {
        gather(side);
      } else {
        sides.add(side);
      }
    }
  }

  private Rel combine() {
    List<String> names = byName ? allNames() : QueryBinder.names(plans.get(0));
    List<List<Term>> rows = Lists.zip(plans, sides, (plan, side) -> arrange(plan, side, names));
    List<Column> columns = new ArrayList<>();
    for (String name : names) {
      List<Term> terms = Lists.map(rows, row -> row.get(columns.size()));
      Type type = session.typer.commonType(Typer.Rule.UNION, terms, position(query));
      columns.add(session.column(name, type));
    }
    List<Rel> inputs = new ArrayList<>();
    for (int i = 0; i < plans.size(); i++) {
      int position = position(sides.get(i));
      List<Expr> cast =
          Lists.zip(
              rows.get(i), columns, (term, to) -> session.typer.coerce(term, to.type(), position));
      inputs.add(QueryBinder.project(plans.get(i), cast));
    }
    boolean all = query.flag("setop_all");
    if (query.text("setop_type").startsWith("UNION")) {
      Rel union = new Union(columns, inputs);
      return all ? union : QueryBinder.distinct(union, columns.size(), session);
    }
    SetOperation.Kind kind = SetOperation.Kind.valueOf(query.text("setop_type"));
    return new SetOperation(kind, all, columns, inputs.get(0), inputs.get(1));
  }

  private List<String> allNames() {
    Map<String, String> names = new LinkedHashMap<>();
    Lists.flatMap(plans, QueryBinder::names)
        .forEach(name -> names.putIfAbsent(Names.fold(name), name));
    return List.copyOf(names.values());
  }

  /** What one side gives for each column of the result. */
  private List<Term> arrange(Rel plan, Node side, List<String> names) {
    if (!byName) {
      requireSameWidth(plans.get(0), plan, side);
      return Lists.map(plan.columns(), session::term);
    }
    Map<String, Term> own = new HashMap<>();
    for (Column column : plan.columns()) {
      if (own.put(Names.fold(column.name()), session.term(column)) != null) {
        throw Errors.of(
            Errors.INVALID,
            "a side of UNION BY NAME has two columns called " + column.name(),
            position(side));
      }
    }
    return Lists.map(names, name -> own.getOrDefault(Names.fold(name), Term.NULL));
  }

  static void requireSameWidth(Rel first, Rel other, Node side) {
    if (first.columns().size() != other.columns().size()) {
      throw Errors.of(
          Errors.INVALID,
          "this side of the set operation has "
              + other.columns().size()
              + " columns, and the first has "
              + first.columns().size(),
          position(side));
    }
  }

  /** The parser gives a query no position, so its first output column stands for it. */
  static int position(Node query) {
    return firstSelect(query).nodes("select_list").get(0).position();
  }

  private static Node firstSelect(Node query) {
    return query.has("left") ? firstSelect(query.node("left")) : query;
  }

  private List<SortKey> sortKeys(Node order, List<Column> columns) {
    Node key = order.node("expression");
    if (Modifiers.isAll(key)) {
      return Lists.map(columns, column -> ExprBinder.sortKey(order, column));
    }
    int place =
        Modifiers.ordinal(key, columns.size(), "ORDER BY").orElseGet(() -> place(key, columns));
    return List.of(ExprBinder.sortKey(order, columns.get(place)));
  }

  /** A name of any side's, or an expression of the first side's, stands for its column. */
  private int place(Node key, List<Column> columns) {
    if (Nodes.isBareName(key)) {
      String name = Names.fold(Nodes.lastName(key));
      for (List<Column> side : byName ? List.of(columns) : Lists.map(plans, Rel::columns)) {
        int place = Lists.map(side, column -> Names.fold(column.name())).indexOf(name);
        if (place >= 0) {
          return place;
        }
        if (sides.stream().limit(sides.size() - 1L).anyMatch(each -> each.has("left"))) {
          throw Errors.unsupported("ORDER BY a name from inside a set operation", key);
        }
      }
    }
    List<Node> items = firstSelect(query).nodes("select_list");
    boolean inPlace = items.stream().allMatch(item -> item.find(part -> part.is("STAR")).isEmpty());
    if (inPlace && items.contains(key)) {
      return items.indexOf(key);
    }
    if (Nodes.isBareName(key)) {
      throw Errors.unknown(
          "column", Nodes.lastName(key), key.position(), Lists.map(columns, Column::name));
    }
    throw Errors.invalid("a set operation can be ordered only by its own columns", key);
  }
}
