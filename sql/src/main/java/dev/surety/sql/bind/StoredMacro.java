package dev.surety.sql.bind;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One overload of a macro that a database holds. */
final class StoredMacro {
  private final Node definition;
  private final List<String> parameters;
  private final Map<String, Node> defaults = new HashMap<>();

  StoredMacro(Node definition) {
    this.definition = definition;
    // Older files list a parameter that has a default among the defaults alone.
    Set<String> names =
        new LinkedHashSet<>(
            Lists.map(definition.nodes("parameters"), each -> Names.fold(Nodes.lastName(each))));
    for (Node entry : definition.nodes("default_parameters")) {
      names.add(Names.fold(entry.text("key")));
      defaults.put(Names.fold(entry.text("key")), entry.node("value"));
    }
    this.parameters = List.copyOf(names);
  }

  Node body() {
    return definition.node("expression");
  }

  /** What keeps it from being expanded, to follow "which". */
  Optional<String> obstacle() {
    if (!definition.has("expression")) {
      return Optional.of("gives a table");
    }

    if (Macros.mayDiffer(body()) || defaults.values().stream().anyMatch(Macros::mayDiffer)) {
      return Optional.of("holds a subquery or a volatile function");
    }
    if (!body()
        .find(
            node ->
                node.is("WINDOW")
                    || node.is("STAR")
                    || node.is("COLLATE")
                    || node.is("PARAMETER")
                    || node.is("POSITIONAL_REFERENCE"))
        .isEmpty()) {
      return Optional.of("holds a window, a collation, or a column that is not its parameter");
    }
    if (!body()
        .find(
            node ->
                Functions.namesFields(node)
                    && node.children().stream().anyMatch(field -> field.alias().isEmpty()))
        .isEmpty()) {
      return Optional.of("names a field after an argument");
    }
    return Collections.disjoint(lambdaVariables(), parameters)
        ? Optional.empty()
        : Optional.of("hides a parameter by a lambda's");
  }

  /** The argument of each parameter, if the call fits this overload. */
  Optional<Map<String, Node>> arguments(Node call) {
    Map<String, Node> given = new HashMap<>();
    List<Node> arguments = call.children();
    for (int i = 0; i < arguments.size(); i++) {
      Node argument = arguments.get(i);
      boolean positional = argument.alias().isEmpty();
      if (positional
          && (i >= parameters.size() || (i > 0 && !arguments.get(i - 1).alias().isEmpty()))) {
        return Optional.empty();
      }
      if (given.put(positional ? parameters.get(i) : Names.fold(argument.alias()), argument)
          != null) {
        return Optional.empty();
      }
    }
    defaults.forEach(
        (name, value) -> given.putIfAbsent(name, Macros.moved(value, call.position())));
    given.replaceAll((name, value) -> value.with(Node.ALIAS, ""));
    return given.keySet().equals(Set.copyOf(parameters)) ? Optional.of(given) : Optional.empty();
  }

  /** Whether a lambda of the body would take a name in the call for its own variable. */
  boolean captures(Node call) {
    return !Collections.disjoint(lambdaVariables(), bareNames(call));
  }

  private List<String> lambdaVariables() {
    List<Node> arguments =
        Lists.flatMap(
            body().find(node -> Builtins.takesLambda(Nodes.functionName(node))), Node::children);
    return Lists.flatMap(
        Lists.filter(arguments, each -> each.is("LAMBDA")),
        lambda -> bareNames(lambda.node("lhs")));
  }

  private static List<String> bareNames(Node node) {
    return Lists.map(
        node.find(each -> each.is("COLUMN_REF")), each -> Names.fold(Nodes.names(each).get(0)));
  }

  /** As in CREATE MACRO, after the name. */
  String sql(Parser parser) {
    List<String> declared =
        Lists.map(
            parameters,
            name ->
                Names.quote(name)
                    + Optional.ofNullable(defaults.get(name))
                        .map(value -> " := " + parser.print(typed(value)))
                        .orElse(""));
    return "(" + String.join(", ", declared) + ") AS " + parser.print(typed(body()));
  }

  /** DuckDB prints the DOUBLE 1e0 as 1.0, which it reads as a DECIMAL. */
  private static Node typed(Node node) {
    if (node.is("CONSTANT") && node.node("value").node("type").text("id").equals("DOUBLE")) {
      return Node.of(
          node.position(),
          "class",
          "CAST",
          "type",
          "OPERATOR_CAST",
          Node.ALIAS,
          node.alias(),
          "child",
          node.with(Node.ALIAS, ""),
          "cast_type",
          node.node("value").node("type"));
    }
    return node.mapOperands(StoredMacro::typed);
  }
}
