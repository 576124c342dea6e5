package dev.surety.sql.bind;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The steps of a {@link Relation} that are a SELECT over their input. */
final class Projections {
  private static final int LONGEST_JOINED_NAME = 100;

  private Projections() {}

  /** {@code SELECT *}, with names that repeat numbered; the plan itself if that is all it has. */
  static Rel all(From from, Context context) {
    List<Binding> tables = from.scope.bindings();
    boolean plain = tables.size() == 1 && tables.get(0).columns().equals(from.plan.columns());
    From one = plain ? from : select(from, star(from, context, Expr.NOWHERE), context);
    List<String> names = one.scope.columnNames();
    return names.equals(QueryBinder.names(one.plan))
        ? one.plan
        : new Project(
            one.plan,
            Lists.zip(
                names,
                one.plan.columns(),
                (name, column) -> context.session.assign(name, context.session.term(column))));
  }

  static From select(From from, List<Node> items, Context context) {
    return select(from, Node.of(Expr.NOWHERE, "select_list", items), context);
  }

  private static From select(From from, Node select, Context context) {
    Rel plan = SelectBinder.bind(select, from, context);
    Map<Column, Column> kept = new HashMap<>();
    List<Node> items = select.nodes("select_list");
    for (int i = 0; i < items.size(); i++) {
      Node item = Nodes.isColumn(items.get(i)) ? from.scope.qualify(items.get(i)) : items.get(i);
      if (item.is(Nodes.RESOLVED)) {
        kept.putIfAbsent((Column) item.get("column"), plan.columns().get(i));
      }
    }
    return new From(plan, from.scope.collapsed(table(plan, nameOf(from.scope)), kept));
  }

  /** The first {@code keyCount} items are the keys, and each set holds places among them. */
  static From aggregate(
      From from, List<Node> items, int keyCount, List<List<Integer>> sets, Context context) {
    Node select =
        Node.of(Expr.NOWHERE, "select_list", items)
            .with(
                "group_expressions",
                Lists.map(items.subList(0, keyCount), key -> key.with(Node.ALIAS, "")))
            .with(
                "group_sets",
                Lists.map(sets, set -> Lists.map(set, place -> BigInteger.valueOf(place))));
    return select(from, select, context);
  }

  /** All columns, with each item in the place of the column of its name, or else at the end. */
  static From mutate(From from, List<Node> items, Step.Site site) {
    List<Node> all = star(from, site.context, site.position);
    Map<String, Integer> places = new HashMap<>();
    all.forEach(column -> places.put(Names.fold(column.alias()), places.size()));
    Set<String> assigned = new HashSet<>();
    for (Node item : items) {
      if (!assigned.add(Names.fold(item.alias()))) {
        throw Errors.invalid("two values are both called " + item.alias(), item);
      }
      // Refuses a name that two tables have.
      from.scope.unqualified(item.alias(), item.position());
      Integer place = places.get(Names.fold(item.alias()));
      if (place == null) {
        all.add(item);
      } else {
        all.set(place, item);
      }
    }
    return select(from, all, site.context);
  }

  static From drop(From from, List<Node> columns, Step.Site site) {
    List<Node> all = star(from, site.context, site.position);
    Set<Node> dropped = new HashSet<>(Lists.map(columns, each -> find(each, from, site.context)));
    all.removeIf(dropped::contains);
    if (all.isEmpty()) {
      throw Errors.of(Errors.INVALID, "no column is left", site.position);
    }
    return select(from, all, site.context);
  }

  static From rename(From from, Node column, String name, Step.Site site) {
    Node found = find(column, from, site.context);
    List<Node> all = star(from, site.context, site.position);
    if (all.stream()
        .anyMatch(
            each -> !each.equals(found) && Names.fold(each.alias()).equals(Names.fold(name)))) {
      throw Errors.of(Errors.INVALID, "there is already a column " + name, site.position);
    }
    return select(
        from,
        Lists.map(all, each -> each.equals(found) ? each.with(Node.ALIAS, name) : each),
        site.context);
  }

  /** The item of the star that a reference stands for. */
  private static Node find(Node reference, From from, Context context) {
    if (!reference.is("COLUMN_REF")) {
      throw Errors.invalid("a column is expected, and this is a computed value", reference);
    }
    // Bound only to have an unknown name refused.
    new ExprBinder(context, from.scope, "a list of columns").read(reference);
    return from.scope.qualify(reference);
  }

  /** Each column, under a name that no other has. */
  private static List<Node> star(From from, Context context, int position) {
    List<Node> columns = new Stars(from.scope, context).expand(Node.of(position, "class", "STAR"));
    List<String> names = Binding.distinct(Lists.map(columns, Stars::nameOf));
    return new ArrayList<>(
        Lists.zip(columns, names, (column, name) -> column.with(Node.ALIAS, name)));
  }

  /** Rows keep their table's name. Those of a join get one that none of its sides has. */
  static String nameOf(Scope scope) {
    String name = String.join("+", Lists.map(scope.bindings(), Binding::alias));
    return scope.bindings().size() > 1 && name.length() > LONGEST_JOINED_NAME
        ? "join+" + Integer.toHexString(name.hashCode())
        : name;
  }

  static From named(Rel plan, String name) {
    return new From(plan, Scope.of(table(plan, name)));
  }

  private static Binding table(Rel plan, String name) {
    return new Binding(name, "", QueryBinder.names(plan), plan.columns());
  }
}
