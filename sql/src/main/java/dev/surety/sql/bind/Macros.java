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
        Map<String, Node> byName = new HashMap<>();
        arguments.forEach(
            argument -> byName.put(Names.fold(parameters.get(byName.size())), argument));
        return substitute(body, byName, call);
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

  /** A macro's body with an argument in the place of each parameter. */
  static Node substitute(Node body, Map<String, Node> arguments, Node call) {
    String macro = "the macro " + Nodes.functionName(call);
    if (!body.find(node -> node.is("SUBQUERY")).isEmpty()) {
      throw Errors.unsupported(macro, call);
    }
    for (Map.Entry<String, Node> argument : arguments.entrySet()) {
      String parameter = argument.getKey();
      if (body.find(node -> parameter.equals(parameterName(node))).size() > 1
          && mayDiffer(argument.getValue())) {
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
    return node.is("COLUMN_REF") ? Names.fold(Nodes.names(node).get(0)) : "";
  }

  /** An expression with all its parts at one position. */
  static Node moved(Node expression, int position) {
    return replace(expression, Map.of(), position);
  }

  private static Node replace(Node written, Map<String, Node> arguments, int position) {
    Node node = Calls.normalize(written);
    Node argument = arguments.get(parameterName(node));
    if (argument != null) {
      List<String> path = Nodes.names(node);
      for (String field : path.subList(1, path.size())) {
        argument = Nodes.field(argument, field);
      }
      return node.alias().isEmpty() ? argument : argument.with(Node.ALIAS, node.alias());
    }
    return node.mapOperands(operand -> replace(operand, arguments, position)).at(position);
  }
}
