package dev.surety.internal.yaml;

import dev.surety.core.plan.Lists;
import dev.surety.internal.text.Escapes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Items to add to lists in a YAML file, by the path of keys that leads to each list. */
public final class Additions {
  private final Map<String, Additions> children = new LinkedHashMap<>();
  private final Set<String> items = new LinkedHashSet<>();

  /** Adds an item, and tells whether it was new. */
  public boolean add(List<String> path, String item) {
    Additions at = this;
    for (String key : path) {
      at = at.children.computeIfAbsent(key, unused -> new Additions());
    }
    return at.items.add(item);
  }

  /** Empty at the end of a path. */
  Map<String, Additions> children() {
    return children;
  }

  /** Empty but at the end of a path. */
  Set<String> items() {
    return items;
  }

  /** As lines of block YAML, without indentation. */
  List<String> block() {
    List<String> lines = new ArrayList<>(Lists.map(items, item -> "- " + YamlScalars.block(item)));
    children.forEach(
        (key, child) -> {
          lines.add(YamlScalars.block(key) + ":");
          child.block().forEach(line -> lines.add("  " + line));
        });
    return lines;
  }

  /** As the members of a flow collection. They are JSON too. */
  List<String> flowMembers() {
    return Lists.concat(
        Lists.map(items, Escapes::quoted),
        Lists.map(
            children.entrySet(),
            child -> Escapes.quoted(child.getKey()) + ": " + child.getValue().flow()));
  }

  String flow() {
    String members = String.join(", ", flowMembers());
    return children.isEmpty() ? "[" + members + "]" : "{" + members + "}";
  }
}
