package dev.surety.sql.bind;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Binds a call that has a lambda. Its body stays text, in the call's template, and the values that
 * it takes from the row become operands.
 */
final class Lambdas {
  private static final String HOLE = "surety_operand_";
  private static final Pattern HOLES = Pattern.compile(HOLE + "(\\d+)");

  private final ExprBinder binder;
  private final List<Term> captured = new ArrayList<>();
  private int parameterCount;

  private Lambdas(ExprBinder binder) {
    this.binder = binder;
  }

  static Term bind(Node call, ExprBinder binder) {
    Lambdas lambdas = new Lambdas(binder);
    String name = Nodes.functionName(call);
    List<String> arguments = Lists.map(call.children(), lambdas::argument);
    String text = Names.quoteIfNeeded(name) + "(" + String.join(", ", arguments) + ")";
    List<String> holes =
        HOLES.matcher(text).results().map(hole -> hole.group(1)).collect(Collectors.toList());
    if (holes.size() != lambdas.captured.size()) {
      throw Errors.unsupported("a lambda that holds the name " + HOLE, call);
    }
    List<Term> operands = Lists.map(holes, hole -> lambdas.captured.get(Integer.parseInt(hole)));
    return binder.typer.opaqueCall(name, operands, List.of(HOLES.split(text, -1)), call.position());
  }

  private String argument(Node argument) {
    Parser parser = binder.session.parser;
    if (!argument.is("LAMBDA")) {
      return Nodes.lastName(capture(argument));
    }

    Node lambda = lambda(argument, Map.of());
    return "lambda "
        + String.join(", ", Lists.map(parameters(lambda), Nodes::lastName))
        + ": "
        + parser.print(lambda.node("expr"));
  }

  private static List<Node> parameters(Node lambda) {
    Node left = lambda.node("lhs");
    return Nodes.isCall(left, "row") ? left.children() : List.of(left);
  }

  /** Parameters get names of their own, so that none can hide a column that fills a hole. */
  private Node lambda(Node lambda, Map<String, String> outer) {
    Map<String, String> names = new HashMap<>(outer);
    for (Node parameter : parameters(lambda)) {
      if (!Nodes.isBareName(parameter)) {
        throw Errors.invalid("a lambda's parameter must be a plain name", parameter);
      }
      names.put(Names.fold(Nodes.lastName(parameter)), "lambda_" + ++parameterCount);
    }
    return lambda.mapOperands(part -> body(part, names));
  }

  private Node body(Node written, Map<String, String> parameters) {
    Node node = Calls.normalize(written);
    if (node.is("COLUMN_REF")) {
      List<String> names = Nodes.names(node);
      String parameter = parameters.get(Names.fold(names.get(0)));
      // DuckDB's choice here differs from one part of a query to another.
      if (parameter != null && names.size() > 1 && binder.scope.resolve(node).isPresent()) {
        throw Errors.unsupported("a lambda's parameter with the name of a table or a struct", node);
      }
      return parameter == null
          ? capture(node)
          : node.with("column_names", Binding.renamed(names, List.of(parameter)));
    }
    // DuckDB prints some constants as text of another type, so they too become operands.
    if (node.is(Nodes.RESOLVED) || node.is("PARAMETER") || node.is("LITERAL") || isScalar(node)) {
      return capture(node);
    }
    String function = Nodes.functionName(node);
    if (node.is("SUBQUERY")
        || node.is("WINDOW")
        || Builtins.isAggregate(function)
        || Builtins.isVolatile(function)
        || (Functions.namesFields(node)
            && node.children().stream().anyMatch(field -> field.alias().isEmpty()))) {
      throw Errors.unsupported(
          (function.isEmpty() ? "a subquery" : function) + " inside a lambda", node);
    }
    boolean nests = Builtins.takesLambda(function);
    return node.mapOperands(
        part -> nests && part.is("LAMBDA") ? lambda(part, parameters) : body(part, parameters));
  }

  private static boolean isScalar(Node node) {
    return node.is("CONSTANT")
        && Set.of("DOUBLE", "DECIMAL", "VARCHAR")
            .contains(node.node("value").node("type").text("id"));
  }

  private Node capture(Node value) {
    captured.add(binder.read(value));
    return Nodes.reference(List.of(HOLE + (captured.size() - 1)), value.position())
        .with(Node.ALIAS, value.alias());
  }
}
