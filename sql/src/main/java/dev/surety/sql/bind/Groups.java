package dev.surety.sql.bind;

import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.GroupingSets;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.annotation.Nullable;

/** The GROUP BY of one SELECT, and the aggregates that its other parts ask for. */
final class Groups {
  final Context context;
  final Scope scope;
  final SelectList list;

  private final Node select;
  private final Session session;
  private final List<Assignment> keys = new ArrayList<>();
  private final Map<Node, Column> keysByText = new HashMap<>();
  private final Map<String, Column> keysByAlias = new HashMap<>();
  private final Set<Integer> groupedItems = new HashSet<>();
  private final List<List<Column>> sets;
  private final Map<List<Object>, AggregateCall> aggregates = new LinkedHashMap<>();
  private final Map<Column, List<Column>> groupings = new LinkedHashMap<>();
  private final List<Node> ungrouped = new ArrayList<>();
  private int aggregateUses;

  Groups(Node select, Scope scope, SelectList list, Context context) {
    this.select = select;
    this.scope = scope;
    this.list = list;
    this.context = context;
    this.session = context.session;
    List<Column> written = Lists.map(select.nodes("group_expressions"), this::addKey);
    this.sets =
        Lists.map(
            select.list("group_sets"),
            set ->
                Lists.map(
                    (List<?>) set, place -> written.get(((BigInteger) place).intValueExact())));
    if (sets.size() > 1 && keys.size() < written.size()) {
      throw Errors.unsupported(
          "grouping sets that name one key in two ways", select.nodes("group_expressions").get(0));
    }
  }

  /** A number is an item's; a name is a column's before it is an alias. */
  private Column addKey(Node written) {
    Node qualified = scope.qualify(written);
    if (written.is("PARAMETER")) {
      throw Errors.invalid("GROUP BY on a parameter has no effect", written);
    }
    Optional<Integer> aliased = list.aliased(qualified);
    Optional<Integer> place =
        Modifiers.isInteger(written)
            ? Modifiers.ordinal(written, list.width(), "GROUP BY")
            : aliased;
    // DuckDB makes a constant of an item that is named twice, and gives it to the alias.
    if (place.isPresent() && !groupedItems.add(place.get()) && aliased.isPresent()) {
      throw Errors.unsupported("a GROUP BY that names one item twice", written);
    }
    Node text = place.map(list::item).orElse(qualified);
    Column key = keysByText.get(text);
    if (key == null) {
      String name =
          place.map(list::name).orElse(Nodes.isColumn(text) ? Nodes.lastName(text) : "key");
      keys.add(session.assign(name, new KeyBinder().bind(text)));
      key = keys.get(keys.size() - 1).column();
      keysByText.put(text, key);
    }
    if (aliased.isPresent()) {
      keysByAlias.put(Names.fold(Nodes.lastName(qualified)), key);
    }
    return key;
  }

  /** An alias cannot stand inside a key. In a subquery, the name may still be an outer column. */
  private final class KeyBinder extends ExprBinder {
    KeyBinder() {
      super(Groups.this.context, Groups.this.scope, "GROUP BY");
    }

    @Override
    @Nullable
    Term alias(Node name) {
      if (context.outer == null && list.aliased(name).isPresent()) {
        throw notAllowed("an alias inside an expression", name);
      }
      return null;
    }
  }

  boolean isByAll() {
    return select.text("aggregate_handling").equals("FORCE_AGGREGATES");
  }

  /** The key that a qualified expression is, if any. */
  @Nullable
  Term key(Node node) {
    if (keysByText.isEmpty()) {
      return null;
    }
    Column key = Nodes.isBareName(node) ? keysByAlias.get(Names.fold(Nodes.lastName(node))) : null;
    key = key != null ? key : keysByText.get(node);
    return key == null ? null : session.term(key);
  }

  /** Makes a key of an item, for GROUP BY ALL. Its columns are no longer ungrouped. */
  Term addKeyOfAll(String name, Term item, int ungroupedBefore) {
    ungrouped.subList(ungroupedBefore, ungrouped.size()).clear();
    keys.add(session.assign(name, item));
    return session.term(keys.get(keys.size() - 1).column());
  }

  /** Lets HAVING read the keys of GROUP BY ALL that are plain columns, as DuckDB does. */
  void nameKeysOfAll() {
    for (Assignment key : keys) {
      for (int place = 0; place < list.width() && key.value() instanceof Column; place++) {
        Node item = list.item(place);
        if (item.is(Nodes.RESOLVED) && item.get("column").equals(key.value())) {
          keysByText.putIfAbsent(item, key.column());
        }
      }
    }
  }

  void noteUngrouped(Node column) {
    ungrouped.add(column);
  }

  int ungroupedCount() {
    return ungrouped.size();
  }

  int aggregateUses() {
    return aggregateUses;
  }

  Term aggregate(Node node) {
    aggregateUses++;
    AggregateCall call = Aggregates.bind(node, new ExprBinder(context, scope, "an aggregate"));
    if (context.outer != null) {
      Set<Column> read = new HashSet<>(Lists.flatMap(call.expressions(), Plans::columnsOf));
      if (!read.isEmpty()
          && Lists.flatMap(scope.bindings(), Binding::columns).stream().noneMatch(read::contains)) {
        throw Errors.unsupported("an aggregate of an outer query's columns alone", node);
      }
    }
    return Term.of(aggregates.computeIfAbsent(Aggregates.identity(call), unused -> call).output());
  }

  Term grouping(Node node) {
    List<Column> asked = new ArrayList<>();
    for (Node argument : node.children()) {
      Term key = key(scope.qualify(argument));
      if (key == null || asked.size() >= Long.SIZE - 1) {
        throw Errors.invalid("GROUPING takes up to 63 keys of the GROUP BY", argument);
      }
      asked.add((Column) key.expr());
    }
    for (Map.Entry<Column, List<Column>> known : groupings.entrySet()) {
      if (known.getValue().equals(asked)) {
        return Term.of(known.getKey());
      }
    }
    Column result = new Column("grouping", Type.BIGINT);
    groupings.put(result, List.copyOf(asked));
    return Term.of(result);
  }

  /** The groups of the input; the input itself if the SELECT does not aggregate. */
  Rel apply(Rel input) {
    if (keys.isEmpty() && sets.isEmpty() && aggregates.isEmpty() && !select.has("having")) {
      return input;
    }
    if (!ungrouped.isEmpty()) {
      Node column = ungrouped.get(0);
      throw new PlanException(
          "ungrouped_column",
          Nodes.lastName(column) + " is neither in the GROUP BY nor inside an aggregate",
          column.position(),
          "add it to the GROUP BY, or use an aggregate such as min");
    }
    List<AggregateCall> calls = List.copyOf(aggregates.values());
    if (sets.size() <= 1 && groupings.isEmpty()) {
      return new Aggregate(input, keys, calls);
    }
    List<List<Column>> distinctKeys = Lists.map(sets, set -> List.copyOf(new LinkedHashSet<>(set)));
    return new GroupingSets(input, keys, distinctKeys, calls, groupings);
  }
}
