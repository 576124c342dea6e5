package dev.surety.sql.bind;

import static java.util.Objects.requireNonNull;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import javax.annotation.Nullable;

/**
 * The macros of a DuckDB database. A call is replaced by the macro's syntax tree, so a plan never
 * needs the database, and nothing that a macro names is opened. Immutable.
 */
public final class StoredMacros {
  /** Those of no database. */
  public static final StoredMacros NONE = new StoredMacros(List.of(), Set.of(), Set.of());

  private final Map<String, List<StoredMacro>> overloads = new HashMap<>();
  private final Map<String, String> obstacles = new HashMap<>();

  /**
   * @param entries the catalogue's entry for each macro, as DuckDB serializes it to JSON
   * @param builtIn those of their names that DuckDB's own functions have too, in lower case
   * @param typed those with typed parameters, which the entries do not show, in lower case
   */
  public StoredMacros(List<String> entries, Set<String> builtIn, Set<String> typed) {
    for (String json : entries) {
      Node entry = Json.read(json, IntUnaryOperator.identity());
      String name = key(entry.text("schema"), entry.text("name"));
      List<StoredMacro> all =
          Lists.map(
              Lists.concat(List.of(entry.node("function")), entry.nodes("extra_functions")),
              StoredMacro::new);
      overloads.put(name, all);
      all.forEach(macro -> macro.obstacle().ifPresent(obstacle -> obstacles.put(name, obstacle)));
      if (builtIn.contains(name)) {
        obstacles.put(name, "replaces a function of DuckDB's");
      } else if (typed.contains(name)) {
        obstacles.put(name, "has typed parameters");
      } else if (!name.equals(Names.fold(entry.text("name")))) {
        obstacles.put(name, "is not in the schema main");
      }
    }
  }

  private static String key(String schema, String name) {
    return Names.fold(
        schema.isEmpty() || Names.fold(schema).equals("main") ? name : schema + "." + name);
  }

  /** Whether a call is of one of these. */
  boolean has(Node call) {
    return overloads.containsKey(Nodes.functionName(call));
  }

  /** The body of the macro that is called, over the call's arguments and at its position. */
  Node expand(Node call) {
    String name = Nodes.functionName(call);
    for (StoredMacro macro : usable(name, call)) {
      Optional<Map<String, Node>> arguments = macro.arguments(call);
      if (arguments.isPresent()) {
        if (macro.captures(call)) {
          throw Errors.unsupported(
              "an argument with the name of a lambda's parameter in " + name, call);
        }
        Node body = Macros.moved(macro.body(), call.position());
        Survey.of(body).requireKnownFields();
        return Macros.substitute(body, arguments.get(), call);
      }
    }
    throw Errors.of(
        Errors.TYPE, "the macro " + name + " does not take these arguments", call.position());
  }

  /** Refuses a query or an expression that leads to a macro which cannot be expanded. */
  void requireUsable(Node root) {
    reached(root);
  }

  /** Statements that create the macros which a query leads to. */
  List<String> definitions(Node root, Parser parser) {
    return Lists.map(
        reached(root),
        name ->
            "CREATE MACRO "
                + Names.quote(name)
                + String.join(", ", Lists.map(usable(name, root), macro -> macro.sql(parser))));
  }

  /** Each after those that it calls. */
  private Set<String> reached(Node root) {
    Set<String> reached = new LinkedHashSet<>();
    if (!overloads.isEmpty()) {
      walk(root, null, new HashSet<>(), reached);
    }
    return reached;
  }

  /** {@code written} is the call in the user's own text, once the walk is inside a macro. */
  private void walk(Node node, @Nullable Node written, Set<String> entered, Set<String> reached) {
    String qualified = key(node.text("schema"), node.text("function_name"));
    String name = overloads.containsKey(qualified) ? qualified : Nodes.functionName(node);
    if (overloads.containsKey(name) && entered.add(name)) {
      Node call = written == null ? node : written;
      if (entered.size() - reached.size() > Limits.NESTING) {
        throw Limits.tooDeep(call.position());
      }
      usable(name, call).forEach(macro -> walk(macro.body(), call, entered, reached));
      reached.add(name);
    }
    node.fields()
        .values()
        .forEach(field -> Node.visit(field, part -> walk(part, written, entered, reached)));
  }

  private List<StoredMacro> usable(String name, Node call) {
    String obstacle = obstacles.get(name);
    if (obstacle != null) {
      throw Errors.unsupported("the macro " + name + ", which " + obstacle + ",", call);
    }
    return requireNonNull(overloads.get(name));
  }
}
