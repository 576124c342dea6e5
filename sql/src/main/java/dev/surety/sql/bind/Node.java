package dev.surety.sql.bind;

import dev.surety.core.plan.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import javax.annotation.Nullable;

/**
 * An immutable node of one of DuckDB's syntax trees or plans. A field that is absent reads as
 * empty. Nodes are equal if they differ only in their positions and their own alias.
 */
final class Node {
  static final String ALIAS = "alias";

  /** Fields of an expression that hold nodes, yet no operands. */
  private static final Set<String> NOT_OPERANDS = Set.of("subquery", "value", "cast_type");

  private final Map<String, Object> fields;
  private final int position;
  private int hash;

  /** Takes over {@code fields}, whose values are nodes, lists, and leaves such as strings. */
  Node(Map<String, Object> fields, int position) {
    this.fields = fields;
    this.position = position;
  }

  /** A node of the given names and values, in turn. */
  static Node of(int position, Object... namesAndValues) {
    Map<String, Object> fields = new LinkedHashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      fields.put((String) namesAndValues[i], namesAndValues[i + 1]);
    }
    return new Node(fields, position);
  }

  Map<String, Object> fields() {
    return fields;
  }

  /** The offset in the text, in chars. */
  int position() {
    return position;
  }

  /** The class of an expression, such as FUNCTION; empty for other nodes. */
  String kind() {
    return text("class");
  }

  boolean is(String kind) {
    return kind().equals(kind);
  }

  String type() {
    return text("type");
  }

  String alias() {
    return text(ALIAS);
  }

  boolean has(String name) {
    return fields.containsKey(name);
  }

  Object get(String name) {
    return Objects.requireNonNull(fields.get(name), name);
  }

  String text(String name) {
    Object value = fields.get(name);
    return value == null || value instanceof Node ? "" : value.toString();
  }

  boolean flag(String name) {
    return Boolean.TRUE.equals(fields.get(name));
  }

  Node node(String name) {
    return (Node) get(name);
  }

  List<?> list(String name) {
    return (List<?>) fields.getOrDefault(name, List.of());
  }

  List<Node> nodes(String name) {
    return Lists.map(list(name), Node.class::cast);
  }

  List<String> texts(String name) {
    return Lists.map(list(name), Object::toString);
  }

  List<Node> children() {
    return nodes("children");
  }

  Node with(String name, Object value) {
    Map<String, Object> copy = new LinkedHashMap<>(fields);
    copy.put(name, value);
    return new Node(copy, position);
  }

  Node at(int other) {
    return new Node(fields, other);
  }

  /** Visits the nodes that a field holds. */
  static void visit(Object value, Consumer<Node> action) {
    if (value instanceof Node) {
      action.accept((Node) value);
    } else if (value instanceof List) {
      for (Object item : (List<?>) value) {
        visit(item, action);
      }
    }
  }

  /** This expression and those inside it that pass a test, without entering subqueries. */
  List<Node> find(Predicate<Node> test) {
    List<Node> found = new ArrayList<>();
    Deque<Node> open = new ArrayDeque<>(List.of(this));
    while (!open.isEmpty()) {
      Node next = open.remove();
      if (test.test(next)) {
        found.add(next);
      }
      for (Map.Entry<String, Object> field : next.fields.entrySet()) {
        if (!NOT_OPERANDS.contains(field.getKey())) {
          visit(field.getValue(), open::add);
        }
      }
    }
    return found;
  }

  /** This expression with its direct parts rewritten, without entering subqueries. */
  Node mapOperands(UnaryOperator<Node> rewrite) {
    Map<String, Object> copy = new LinkedHashMap<>(fields);
    for (Map.Entry<String, Object> field : copy.entrySet()) {
      Object value = field.getValue();
      if (value instanceof Node && !NOT_OPERANDS.contains(field.getKey())) {
        field.setValue(rewrite.apply((Node) value));
      } else if (value instanceof List) {
        List<Object> items = new ArrayList<>();
        for (Object item : (List<?>) value) {
          items.add(item instanceof Node ? rewrite.apply((Node) item) : item);
        }
        field.setValue(items);
      }
    }
    return new Node(copy, position);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Node) || hashCode() != other.hashCode()) {
      return false;
    }
    Map<String, Object> others = ((Node) other).fields;
    for (Map.Entry<String, Object> field : fields.entrySet()) {
      if (!field.getKey().equals(ALIAS) && !same(field.getValue(), others.get(field.getKey()))) {
        return false;
      }
    }
    return others.size() - (others.containsKey(ALIAS) ? 1 : 0)
        == fields.size() - (has(ALIAS) ? 1 : 0);
  }

  private static boolean same(Object left, @Nullable Object right) {
    if (left instanceof List && right instanceof List) {
      List<?> lefts = (List<?>) left;
      List<?> rights = (List<?>) right;
      boolean same = lefts.size() == rights.size();
      for (int i = 0; same && i < lefts.size(); i++) {
        same = same(lefts.get(i), rights.get(i));
      }
      return same;
    }
    if (left instanceof Node && right instanceof Node) {
      return left.equals(right) && ((Node) left).alias().equals(((Node) right).alias());
    }
    return left.equals(right);
  }

  @Override
  public int hashCode() {
    if (hash == 0) {
      int sum = 1;
      for (Map.Entry<String, Object> field : fields.entrySet()) {
        if (!field.getKey().equals(ALIAS)) {
          sum += field.getKey().hashCode() ^ (31 * field.getValue().hashCode());
        }
      }
      hash = sum;
    }
    return hash;
  }
}
