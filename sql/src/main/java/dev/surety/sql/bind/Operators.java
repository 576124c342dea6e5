package dev.surety.sql.bind;

import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Type;
import java.util.ArrayList;
import java.util.List;

/** Binds the operators that are syntax rather than functions. */
final class Operators {
  private Operators() {}

  static Term bind(Node node, ExprBinder binder) {
    Typer typer = binder.typer;
    int position = node.position();
    List<Node> children = node.children();
    switch (node.type()) {
      case "OPERATOR_NOT":
        return Term.of(ExprBinder.not(binder.condition(children.get(0)), position));
      case "OPERATOR_IS_NULL":
      case "OPERATOR_IS_NOT_NULL":
        Expr isNull = Typer.test("is_null", List.of(binder.bind(children.get(0)).expr()), position);
        return negatedIf(node.type().contains("NOT"), isNull, position);
      case "COMPARE_IN":
      case "COMPARE_NOT_IN":
        Expr in = RowComparisons.expand(typer.in(binder.bindAll(children), position));
        return negatedIf(node.type().contains("NOT"), in, position);
      case "OPERATOR_COALESCE":
        return typer.coalesce(binder.bindAll(children), position);
      case "GROUPING_FUNCTION":
        return binder.grouping(node);
      case "ARRAY_CONSTRUCTOR":
        return typer.call("list_value", binder.bindAll(children), position);
      case "ARRAY_EXTRACT":
      case "STRUCT_EXTRACT":
        return extract(node, binder.bindAll(children), typer);
      case "ARRAY_SLICE":
        return slice(node, binder);
      default:
        throw Errors.unsupported(node.type().replace("OPERATOR_", ""), node);
    }
  }

  private static Term negatedIf(boolean negated, Expr test, int position) {
    return Term.of(negated ? ExprBinder.not(test, position) : test);
  }

  /** {@code x[key]} and {@code x.key}, which are different functions on different types. */
  private static Term extract(Node node, List<Term> operands, Typer typer) {
    Term whole = operands.get(0);
    String type = whole.type().sql();
    boolean byDot = node.type().equals("STRUCT_EXTRACT");
    String function = byDot ? "struct_extract" : "array_extract";
    if (type.equals("JSON")) {
      Term path = jsonPath(operands.get(1), byDot);
      return typer.call("json_extract", List.of(whole, path), node.position());
    } else if (type.equals("VARIANT")) {
      throw Errors.unsupported("a field of a VARIANT", node);
    } else if (type.startsWith("MAP(") && type.endsWith(")")) {
      function = "map_extract_value";
    } else if (type.startsWith("UNION(") && byDot) {
      function = "union_extract";
    }
    return typer.call(function, operands, node.position());
  }

  private static Term jsonPath(Term key, boolean byDot) {
    if (!key.adapts()) {
      return key;
    }
    String text = String.valueOf(LiteralText.cell((Literal) key.expr()));
    if (!byDot && text.matches("\\d{1,9}")) {
      return Term.literal(Literal.of("$[" + Integer.parseInt(text) + "]"));
    }
    return key.type().is(Type.Kind.VARCHAR) ? Term.literal(Literal.of("$.\"" + text + "\"")) : key;
  }

  /** The parser gives a bound that is left out as an empty list, which only brackets can spell. */
  private static Term slice(Node node, ExprBinder binder) {
    List<Node> children = node.children();
    List<Node> given = new ArrayList<>(children.subList(0, 1));
    List<String> template = new ArrayList<>(List.of("("));
    String pending = ")[";
    for (int i = 1; i < children.size(); i++) {
      Node bound = children.get(i);
      pending += i > 1 ? ":" : "";
      if (bound.is("CONSTANT") && bound.node("value").node("type").text("id").equals("LIST")) {
        pending += i == 2 && children.size() > 3 ? "-" : "";
      } else {
        given.add(bound);
        template.add(pending + "(");
        pending = ")";
      }
    }
    template.add(pending + "]");
    return binder.typer.call(
        "array_slice",
        binder.bindAll(given),
        given.size() == children.size() ? List.of() : template,
        node.position());
  }
}
