package dev.surety.sql.bind;

import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Frame;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.SortKey;
import dev.surety.core.plan.Type;
import dev.surety.core.plan.Window;
import dev.surety.core.plan.WindowCall;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Binds one SELECT over its FROM, and stacks its parts in the order in which SQL applies them. */
final class SelectBinder {
  private final Node select;
  private final Context context;
  private final Scope scope;
  private final Stars stars;
  private final SelectList list;

  private SelectBinder(Node select, Scope scope, Context context) {
    this.select = select;
    this.context = context;
    this.scope = scope;
    this.stars = new Stars(scope, context);
    List<Node> items =
        Lists.flatMap(select.nodes("select_list"), item -> stars.expandItem(item, select));
    if (items.isEmpty()) {
      throw Errors.invalid("no column is left to select", select.nodes("select_list").get(0));
    }
    this.list = new SelectList(items, scope, context.session.parser);
  }

  static Rel bind(Node select, From from, Context context) {
    return new SelectBinder(select, from.scope, context).bind(Modifiers.sample(from.plan, select));
  }

  private Rel bind(Rel input) {
    Rel plan = Filter.of(input, where());
    Optional<Node> distinct = Modifiers.find(select, "DISTINCT_MODIFIER");
    List<Integer> distinctOn =
        Lists.map(
            Lists.flatMap(
                distinct.map(each -> each.nodes("distinct_on_targets")).orElse(List.of()),
                stars::expand),
            key -> list.placeOf(key, "DISTINCT ON"));
    List<Node> orders = Modifiers.orders(select);
    List<List<Integer>> ordered = Lists.map(orders, order -> places(order.node("expression")));

    plan = compute(plan);
    if (!distinctOn.isEmpty()) {
      plan = firstOfEach(plan, distinctOn, sortKeys(plan, orders, ordered));
    } else if (distinct.isPresent()) {
      plan = QueryBinder.distinct(plan, list.width(), context.session);
    }
    plan = Modifiers.sort(plan, sortKeys(plan, orders, ordered), select, context);
    List<Column> outputs = plan.columns().subList(0, list.width());
    return outputs.size() == plan.columns().size()
        ? plan
        : new Project(plan, Lists.map(outputs, Assignment::keep));
  }

  /** In a WHERE, each conjunct with COLUMNS must hold for all of them. */
  private Expr where() {
    if (!select.has("where_clause")) {
      return Literal.TRUE;
    }
    Node where = select.node("where_clause");
    boolean isAnd = where.type().equals("CONJUNCTION_AND");
    List<Node> parts =
        Lists.flatMap(
            isAnd ? where.children() : List.of(where),
            part -> part.is("STAR") && !part.flag("columns") ? List.of(part) : stars.expand(part));
    Node all = Nodes.and(parts, where.position());
    return new AliasBinder(context, scope, list, "WHERE").condition(scope.qualify(all));
  }

  /** Groups, HAVING, windows, QUALIFY, and then all items of the list. */
  private Rel compute(Rel input) {
    Groups groups = new Groups(select, scope, list, context);
    Windows windows = new Windows();
    OutputBinder outputs = new OutputBinder(groups, windows);
    outputs.bindItems();
    Expr having = select.has("having") ? having(groups) : Literal.TRUE;
    Expr qualify = Literal.TRUE;
    if (select.has("qualify")) {
      Node condition = select.node("qualify");
      qualify = new GroupedBinder(groups, windows, "QUALIFY").condition(scope.qualify(condition));
      if (windows.uses() == 0 || groups.isByAll()) {
        throw Errors.invalid("QUALIFY needs a window function, and no GROUP BY ALL", condition);
      }
    }
    return outputs.project(
        Filter.of(windows.apply(Filter.of(groups.apply(input), having)), qualify));
  }

  /** Here a name is a key of the groups first, then an alias, and only then any other column. */
  private Expr having(Groups groups) {
    Node condition =
        scope.qualify(
            select.node("having"),
            name ->
                scope
                    .resolve(name)
                    .filter(column -> groups.key(column) != null || list.aliased(name).isEmpty()));
    if (groups.isByAll()) {
      groups.nameKeysOfAll();
    }
    return new GroupedBinder(groups, null, "HAVING").condition(condition);
  }

  private List<Integer> places(Node key) {
    if (Modifiers.isAll(key) && Modifiers.orders(select).size() == 1) {
      return IntStream.range(0, list.width()).boxed().collect(Collectors.toList());
    }
    return Lists.map(stars.expand(key), each -> list.placeOf(each, "ORDER BY"));
  }

  private static List<SortKey> sortKeys(Rel plan, List<Node> orders, List<List<Integer>> places) {
    List<SortKey> keys = new ArrayList<>();
    for (int i = 0; i < orders.size(); i++) {
      for (int place : places.get(i)) {
        keys.add(ExprBinder.sortKey(orders.get(i), plan.columns().get(place)));
      }
    }
    return keys;
  }

  /** DISTINCT ON keeps the first row of each key, in the query's own order. */
  private Rel firstOfEach(Rel plan, List<Integer> keyPlaces, List<SortKey> order) {
    List<Expr> key = Lists.map(new LinkedHashSet<>(keyPlaces), plan.columns()::get);
    Column number = new Column("row_number", Type.BIGINT);
    int position = list.item(keyPlaces.get(0)).position();
    AggregateCall call =
        new AggregateCall(
            number, "row_number", List.of(), false, Literal.TRUE, List.of(), position);
    return new Filter(
        new Window(
            plan,
            key,
            Lists.filter(order, each -> !key.contains(each.value())),
            List.of(new WindowCall(call, Frame.standard(), false))),
        Exprs.compare("=", number, Literal.of(Type.BIGINT, 1)));
  }
}
