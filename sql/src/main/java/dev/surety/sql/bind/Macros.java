package dev.surety.sql.bind;

import dev.surety.core.plan.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Expands DuckDB's built-in macros, since one may hide an aggregate, an UNNEST or a fault. */
final class Macros {
  private final Oracle oracle;
  private final Parser parser;
  private final Memo<String, List<List<String>>> catalogue = new Memo<>();
  private final Memo<String, Node> bodies = new Memo<>();

  Macros(Oracle oracle, Parser parser) {
    this.oracle = oracle;
    this.parser = parser;
  }

  /** The body of the macro that is called, over the call's arguments and at its position. */
  Node expand(Node call) {
    String name = Nodes.functionName(call);
    List<Node> arguments = call.children();
    if (arguments.stream().anyMatch(argument -> !argument.alias().isEmpty())) {
      throw Errors.unsupported("a named argument of the macro " + name, call);
    }
    for (List<String> macro : catalogue.get("", unused -> definitions())) {
      List<String> parameters =
          macro.get(1).isEmpty() ? List.of() : List.of(macro.get(1).split(","));
      if (macro.get(0).equals(name) && parameters.size() == arguments.size()) {
        Node body = bodies.get(macro.get(2), text -> parser.expression(text, 0));
        return substitute(body, parameters, call);
      }
    }
    throw Errors.of(
        Errors.TYPE, name + " does not take " + arguments.size() + " arguments", call.position());
  }

  private List<List<String>> definitions() {
    try {
      return oracle.ask(
          List.of(),
          "SELECT function_name, array_to_string(parameters, ','), macro_definition "
              + "FROM duckdb_functions() WHERE function_type = 'macro' AND internal");
    } catch (Oracle.Refusal e) {
      throw new IllegalStateException("DuckDB does not list its macros", e);
    }
  }

  private static Node substitute(Node body, List<String> parameters, Node call) {
    String macro = "the macro " + Nodes.functionName(call);
    if (!body.find(node -> node.is("SUBQUERY")).isEmpty()) {
      throw Errors.unsupported(macro, call);
    }
    Map<String, Node> arguments = new HashMap<>();
    for (Node argument : call.children()) {
      String parameter = Names.fold(parameters.get(arguments.size()));
      arguments.put(parameter, argument);
      if (body.find(node -> parameter.equals(parameterName(node))).size() > 1
          && mayDiffer(argument)) {
        throw Errors.unsupported(macro + " on a subquery or a volatile value", call);
      }
    }
    return replace(body, arguments, call.position());
  }

  /** Whether two copies of an expression could have different values. */
  static boolean mayDiffer(Node expression) {
    return !expression
        .find(node -> node.is("SUBQUERY") || Builtins.isVolatile(Nodes.functionName(node)))
        .isEmpty();
  }

  private static String parameterName(Node node) {
    return Nodes.isBareName(node) ? Names.fold(Nodes.lastName(node)) : "";
  }

  private static Node replace(Node node, Map<String, Node> arguments, int position) {
    Node argument = arguments.get(parameterName(node));
    if (argument != null) {
      return node.alias().isEmpty() ? argument : argument.with(Node.ALIAS, node.alias());
    }
    return node.mapOperands(operand -> replace(operand, arguments, position)).at(position);
  }
}
