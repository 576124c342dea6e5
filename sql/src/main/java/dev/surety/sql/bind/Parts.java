package dev.surety.sql.bind;

import dev.surety.core.plan.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Gathers, from left to right, the text and the fields of a {@link Syntax} with optional parts. */
final class Parts {
  private final List<String> template = new ArrayList<>(List.of(""));
  private final List<Syntax> operands = new ArrayList<>();
  private final Map<String, Function<List<Node>, Object>> fields = new LinkedHashMap<>();

  Parts text(String text) {
    int last = template.size() - 1;
    template.set(last, template.get(last) + text);
    return this;
  }

  Parts field(String name, Object value) {
    fields.put(name, nodes -> value);
    return this;
  }

  Parts one(String name, Syntax operand) {
    int place = operands.size();
    fields.put(name, nodes -> nodes.get(place));
    return add(operand);
  }

  /** A list of operands, whose {@code heading} is written only if there are any. */
  Parts many(String heading, String name, List<Syntax> items) {
    int first = operands.size();
    fields.put(name, nodes -> nodes.subList(first, first + items.size()));
    for (Syntax item : items) {
      text(operands.size() == first ? heading : ", ").add(item);
    }
    return this;
  }

  Parts orders(String heading, String name, List<OrderSyntax> keys) {
    return many(heading, name, Lists.map(keys, OrderSyntax::entry));
  }

  private Parts add(Syntax operand) {
    operands.add(operand);
    template.add("");
    return this;
  }

  /** The expression, whose node is what {@code finish} makes of a node of the fields. */
  Syntax build(UnaryOperator<Node> finish) {
    return new Syntax(
        Syntax.Level.ATOM,
        template,
        operands,
        (nodes, at, assembly) -> {
          Map<String, Object> values = new LinkedHashMap<>();
          fields.forEach((name, value) -> values.put(name, value.apply(nodes)));
          return finish.apply(new Node(values, at));
        });
  }
}
