package dev.surety.sql.bind;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The items of a SELECT, stars expanded and names qualified, and any that only order its rows. */
final class SelectList {
  private final Scope scope;
  private final List<Node> items = new ArrayList<>();
  private final List<String> names = new ArrayList<>();
  private final Map<String, Integer> aliases = new LinkedHashMap<>();
  private final Map<Node, Integer> places = new HashMap<>();
  private final Set<Integer> bareColumns = new LinkedHashSet<>();
  private final int width;

  SelectList(List<Node> expanded, Scope scope, Parser parser) {
    this.scope = scope;
    Deque<String> printed =
        new ArrayDeque<>(parser.print(Lists.filter(expanded, SelectList::isNamedByText)));
    for (Node written : expanded) {
      Node item = scope.qualify(written);
      String alias = written.alias();
      // DuckDB gives a column that is written in another letter case its own name as an alias.
      if (alias.isEmpty()
          && item.is(Nodes.RESOLVED)
          && !Nodes.lastName(item).equals(Nodes.lastName(written))) {
        alias = Nodes.lastName(item);
      }
      if (!alias.isEmpty()) {
        aliases.put(Names.fold(alias), items.size());
      } else if (Nodes.isColumn(item)) {
        bareColumns.add(items.size());
      }
      String name = isNamedByText(written) ? printed.remove() : Nodes.lastName(written);
      add(item, alias.isEmpty() ? name : alias);
    }
    this.width = items.size();
  }

  private static boolean isNamedByText(Node written) {
    return written.alias().isEmpty() && !Nodes.isColumn(written);
  }

  private int add(Node item, String name) {
    places.put(item, items.size());
    items.add(item);
    names.add(name);
    return items.size() - 1;
  }

  /** The number of output columns. Items from here on only order or pick rows. */
  int width() {
    return width;
  }

  int size() {
    return items.size();
  }

  Node item(int place) {
    return items.get(place);
  }

  String name(int place) {
    return names.get(place);
  }

  List<String> aliasNames() {
    return Lists.map(aliases.values(), names::get);
  }

  /** The last item that has a bare name as its alias. */
  Optional<Integer> aliased(Node name) {
    return Nodes.isBareName(name)
        ? Optional.ofNullable(aliases.get(Names.fold(Nodes.lastName(name))))
        : Optional.empty();
  }

  /**
   * The item that a key of ORDER BY or DISTINCT ON stands for, added if it is new. An alias comes
   * before a column of the FROM, but only where it is the whole key.
   */
  int placeOf(Node key, String clause) {
    Optional<Integer> place = Modifiers.ordinal(key, width, clause).or(() -> aliased(key));
    if (place.isPresent()) {
      return place.get();
    }
    if (Nodes.isBareName(key)) {
      List<Integer> same =
          Lists.filter(bareColumns, each -> names.get(each).equals(Nodes.lastName(key)));
      if (same.size() == 1) {
        return same.get(0);
      }
    }
    Node item = scope.qualify(key);
    Integer known = places.get(item);
    return known != null ? known : add(item, Nodes.isColumn(item) ? Nodes.lastName(item) : "key");
  }
}
