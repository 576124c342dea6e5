package dev.surety.sql.bind;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import java.util.List;
import java.util.Set;

/** Brings the several spellings of a call to one. */
final class Calls {
  private static final Set<String> SYSTEM_SCHEMAS = Set.of("", "main", "pg_catalog", "system");

  private Calls() {}

  /** Turns {@code x.f(y)}, in which the parser takes x for a schema, into {@code f(x, y)}. */
  static Node normalize(Node node) {
    if (!node.is("FUNCTION")) {
      return node;
    }
    String schema = node.text("schema");
    String catalog = node.text("catalog");
    if (SYSTEM_SCHEMAS.contains(Names.fold(schema)) && SYSTEM_SCHEMAS.contains(catalog)) {
      return node;
    }
    List<String> path = catalog.isEmpty() ? List.of(schema) : List.of(catalog, schema);
    Node receiver = Nodes.reference(path, node.position());
    return node.with("schema", "")
        .with("catalog", "")
        .with("children", Lists.concat(List.of(receiver), node.children()));
  }

  /** Refuses DISTINCT, FILTER and ORDER BY, which only an aggregate takes. */
  static void requirePlain(Node call) {
    if (call.flag("distinct") || call.has("filter") || !Nodes.orders(call).isEmpty()) {
      throw Errors.invalid(
          Nodes.functionName(call) + " is no aggregate, and takes no DISTINCT, FILTER or ORDER BY",
          call);
    }
  }
}
