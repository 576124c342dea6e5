package dev.surety.sql.bind;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The EXCLUDE, REPLACE and RENAME of one star. Each is kept by "table.column" or ".column". */
final class StarEdits {
  private final Node star;
  private final Set<String> excluded = new LinkedHashSet<>();
  private final Map<String, Node> replaced = new LinkedHashMap<>();
  private final Map<String, String> renamed = new HashMap<>();
  private final Set<String> found = new HashSet<>();

  StarEdits(Node star) {
    this.star = star;
    star.texts("exclude_list").forEach(name -> excluded.add("." + Names.fold(name)));
    star.nodes("qualified_exclude_list").forEach(name -> excluded.add(key(name)));
    for (Node entry : star.nodes("replace_list")) {
      replaced.put(
          "." + Names.fold(entry.text("key")),
          entry.node("value").with(Node.ALIAS, entry.text("key")));
    }
    star.nodes("rename_list")
        .forEach(entry -> renamed.put(key(entry.node("key")), entry.text("value")));
  }

  private String key(Node name) {
    if (!name.text("schema").isEmpty()) {
      throw Errors.unsupported("a schema's name in EXCLUDE or RENAME", star);
    }
    return Names.fold(name.text("table") + "." + name.text("column"));
  }

  boolean excludes(String table, String foldedName) {
    boolean excludes = false;
    for (String key : List.of("." + foldedName, table + "." + foldedName)) {
      if (excluded.contains(key)) {
        found.add(key);
        excludes = true;
      }
    }
    return excludes;
  }

  /**
   * What stands in a column's place. Of several columns that are replaced, only the first stays.
   */
  Optional<Node> apply(String table, String foldedName, Node column) {
    String key = "." + foldedName;
    Node replacement = replaced.get(key);
    if (replacement != null && !found.add(key)) {
      return Optional.empty();
    }
    Node value = replacement == null ? column : replacement;
    String name = renamed.getOrDefault(table + key, renamed.getOrDefault(key, ""));
    return Optional.of(name.isEmpty() ? value : value.with(Node.ALIAS, name));
  }

  void requireAllFound(List<String> columns) {
    for (String key : Lists.concat(excluded, replaced.keySet())) {
      if (!found.contains(key)) {
        throw Errors.unknown("column", key.replaceFirst("^\\.", ""), star.position(), columns);
      }
    }
  }
}
