package dev.surety.sql.bind;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Names;
import java.util.List;

/** Builds and recognizes expressions of the syntax tree. */
final class Nodes {
  /** The class of a column reference whose column has been found. */
  static final String RESOLVED = "RESOLVED";

  /** The class of a reference that looks only at the queries around its own. */
  static final String OUTER = "OUTER";

  /** The class of a node whose child must be an integer. */
  static final String WHOLE = "WHOLE";

  /** The flag of a reference that is never an alias, a function or a table's row. */
  static final String STRICT = "strict";

  /** The type of a query that is a {@link Relation}. */
  static final String RELATION = "RELATION";

  private Nodes() {}

  static Node reference(List<String> names, int position) {
    return Node.of(position, "class", "COLUMN_REF", "type", "COLUMN_REF", "column_names", names);
  }

  /** A reference to {@code column}, which its table calls {@code name}. */
  static Node resolved(Column column, String name, int position) {
    return Node.of(position, "class", RESOLVED, "column", column, "name", name);
  }

  static Node constant(Literal value, int position) {
    return Node.of(position, "class", "LITERAL", "literal", value);
  }

  static Node operator(String type, List<Node> operands, int position) {
    return Node.of(position, "class", "OPERATOR", "type", type, "children", operands);
  }

  static Node function(String name, List<Node> operands, int position) {
    return Node.of(position, "class", "FUNCTION", "function_name", name, "children", operands);
  }

  static Node comparison(String type, Node left, Node right, int position) {
    return Node.of(position, "class", "COMPARISON", "type", type, "left", left, "right", right);
  }

  /** The AND of one or more conditions. */
  static Node and(List<Node> parts, int position) {
    return parts.size() == 1
        ? parts.get(0)
        : Node.of(position, "class", "CONJUNCTION", "type", "CONJUNCTION_AND", "children", parts);
  }

  static Node castToText(Node operand, int position) {
    Node type = Node.of(position, "id", "VARCHAR");
    return Node.of(position, "class", "CAST", "child", operand, "cast_type", type);
  }

  static Node field(Node struct, String name) {
    int position = struct.position();
    return operator(
        "STRUCT_EXTRACT", List.of(struct, constant(Literal.of(name), position)), position);
  }

  static List<String> names(Node reference) {
    return reference.texts("column_names");
  }

  /** The last part of a column reference. */
  static String lastName(Node reference) {
    List<String> names = names(reference);
    return names.isEmpty() ? reference.text("name") : names.get(names.size() - 1);
  }

  static boolean isColumn(Node node) {
    return node.is("COLUMN_REF") || node.is(RESOLVED);
  }

  /** Whether it is one name with no dots, which may be an alias. */
  static boolean isBareName(Node node) {
    return node.is("COLUMN_REF") && node.list("column_names").size() == 1;
  }

  static String functionName(Node node) {
    return Names.fold(node.text("function_name"));
  }

  static boolean isCall(Node node, String name) {
    return node.is("FUNCTION") && functionName(node).equals(name);
  }

  /** The ORDER BY inside a call. */
  static List<Node> orders(Node call) {
    return call.has("order_bys") ? call.node("order_bys").nodes("orders") : List.of();
  }
}
