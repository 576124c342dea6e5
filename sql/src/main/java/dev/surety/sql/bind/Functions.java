package dev.surety.sql.bind;

import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import java.util.List;
import java.util.Set;

/** Binds a call by name: of a scalar function, an aggregate, a macro or UNNEST. */
final class Functions {
  /** Functions that name a field after an argument that is a column. */
  private static final Set<String> NAMING = Set.of("struct_pack", "struct_insert", "struct_update");

  /** Functions that read how their argument is written or stored, which a plan does not keep. */
  private static final Set<String> INTROSPECTIVE = Set.of("alias", "stats", "vector_type");

  private Functions() {}

  static Term bind(Node call, ExprBinder binder) {
    String name = Nodes.functionName(call);
    StoredMacros stored = binder.session.environment.macros();
    if (stored.has(call)) {
      Calls.requirePlain(call);
      binder.session.expand(call);
      return binder.bind(stored.expand(call));
    }
    if (Builtins.isAggregate(name)) {
      return binder.aggregate(call);
    }
    Calls.requirePlain(call);
    if (name.equals("unnest") || name.equals("unlist")) {
      return binder.unnest(call);
    }
    if (INTROSPECTIVE.contains(name)) {
      throw Errors.unsupported("the function " + name, call);
    }
    List<Node> arguments = call.children();
    Typer typer = binder.typer;
    int position = call.position();
    if (name.equals("nullif") && arguments.size() == 2) {
      return typer.nullIf(binder.bind(arguments.get(0)), binder.bind(arguments.get(1)), position);
    }
    if (name.equals("split_part") && arguments.size() == 3 && !Macros.mayDiffer(call)) {
      return typer.splitPart(binder.bindAll(arguments), position);
    }
    if (Builtins.isMacro(name)) {
      binder.session.expand(call);
      return binder.bind(binder.session.macros.expand(call));
    }
    if (Builtins.takesLambda(name) && arguments.stream().anyMatch(each -> each.is("LAMBDA"))) {
      return Lambdas.bind(call, binder);
    }
    List<Term> operands = binder.bindAll(arguments);
    if (name.equals("!~~") || name.equals("!~~*")) {
      Term like = typer.call(name.substring(1), operands, position);
      return Term.of(ExprBinder.not(typer.condition(like, position), position));
    }
    if (extractsEpoch(name, operands)) {
      return typer.call("epoch", operands.subList(1, 2), position);
    }
    List<String> names = Lists.map(arguments, argument -> argumentName(name, argument));
    if (name.equals("struct_insert") || name.equals("struct_update")) {
      names = Binding.renamed(names, List.of(""));
    }
    boolean named = names.stream().anyMatch(each -> !each.isEmpty());
    return typer.call(name, operands, named ? Templates.named(name, names) : List.of(), position);
  }

  /** {@code extract(epoch FROM t)} is no field of the calendar, but another way to call epoch. */
  private static boolean extractsEpoch(String name, List<Term> operands) {
    if (!(name.equals("date_part") || name.equals("datepart")) || operands.size() != 2) {
      return false;
    }
    Type type = operands.get(1).type();
    Expr field = operands.get(0).expr();
    return field instanceof Literal
        && "epoch".equalsIgnoreCase(String.valueOf(((Literal) field).value()))
        && (type.isTemporal() || type.is(Type.Kind.INTERVAL));
  }

  static boolean namesFields(Node call) {
    return NAMING.contains(Nodes.functionName(call));
  }

  private static String argumentName(String function, Node argument) {
    return argument.alias().isEmpty() && NAMING.contains(function) && Nodes.isColumn(argument)
        ? Nodes.lastName(argument)
        : argument.alias();
  }
}
