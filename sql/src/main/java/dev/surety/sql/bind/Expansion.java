package dev.surety.sql.bind;

import dev.surety.core.plan.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Estimates how large a query grows inside DuckDB, which copies an expression for each use of its
 * alias and for each use of a macro's parameter, and cannot be stopped while it does.
 */
final class Expansion {
  private Expansion() {}

  static boolean isTooLarge(Node query) {
    return size(query, Map.of()) > Limits.STEPS;
  }

  private static double size(Node node, Map<String, Double> outerAliases) {
    if (Nodes.isBareName(node)) {
      return outerAliases.getOrDefault(Names.fold(Nodes.lastName(node)), 1.0);
    }
    Map<String, Double> aliases =
        node.has("select_list") ? new HashMap<>(outerAliases) : outerAliases;
    double total = 1;
    for (Node item : node.nodes("select_list")) {
      double size = size(item, aliases);
      aliases.put(Names.fold(item.alias()), size);
      total += size;
    }
    List<Node> parts = new ArrayList<>();
    for (Map.Entry<String, Object> field : node.fields().entrySet()) {
      if (!field.getKey().equals("select_list")) {
        Node.visit(field.getValue(), parts::add);
      }
    }
    for (Node part : parts) {
      total += size(part, aliases);
    }
    boolean copies = node.is("BETWEEN") || Builtins.isMacro(Nodes.functionName(node));
    return copies ? 2 * total : total;
  }
}
