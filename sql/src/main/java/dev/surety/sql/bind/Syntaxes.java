package dev.surety.sql.bind;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Type;
import dev.surety.sql.bind.Syntax.Level;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Builds each form of {@link Syntax} other than a call by name. */
public final class Syntaxes {
  private static final Map<String, String> COMPARISONS =
      Map.of(
          "=", "COMPARE_EQUAL",
          "<>", "COMPARE_NOTEQUAL",
          "<", "COMPARE_LESSTHAN",
          "<=", "COMPARE_LESSTHANOREQUALTO",
          ">", "COMPARE_GREATERTHAN",
          ">=", "COMPARE_GREATERTHANOREQUALTO",
          "IS DISTINCT FROM", "COMPARE_DISTINCT_FROM",
          "IS NOT DISTINCT FROM", "COMPARE_NOT_DISTINCT_FROM");

  private static final Map<String, String> PATTERN_TESTS =
      Map.of("LIKE", "~~", "NOT LIKE", "!~~", "ILIKE", "~~*");

  private static final Map<String, Level> ARITHMETIC =
      Map.of(
          "||", Level.CONCAT,
          "+", Level.SUM,
          "-", Level.SUM,
          "*", Level.PRODUCT,
          "/", Level.PRODUCT,
          "//", Level.PRODUCT,
          "%", Level.PRODUCT);

  private static final String QUERY = "(SELECT ...)";

  private Syntaxes() {}

  /** A column, by its name or by a table's and its own. */
  public static Syntax column(List<String> path) {
    return leaf(pathText(path), (none, at, assembly) -> reference(path, at));
  }

  /** A column of a query around this one. Until that is known, it has the given type. */
  public static Syntax outer(List<String> path, Type type) {
    Column standIn = new Column(path.get(path.size() - 1), type);
    return leaf(
        pathText(path),
        (none, at, assembly) -> {
          Node node = reference(path, at).with("class", Nodes.OUTER);
          return assembly.isFinal() ? node : node.with("stand_in", standIn);
        });
  }

  static Node reference(List<String> path, int position) {
    return Nodes.reference(path, position).with(Nodes.STRICT, true);
  }

  /** A column that is called as a form of clause must not be read as one. */
  private static String pathText(List<String> path) {
    if (path.size() == 1 && ClauseBinder.FORMS.contains(Names.fold(path.get(0)))) {
      return Names.quote(path.get(0));
    }
    return String.join(".", Lists.map(path, Names::quoteIfNeeded));
  }

  /** A constant. Integers and text adapt to their place, and NULL has no type. */
  public static Syntax literal(Literal value) {
    return leaf(
        literalText(value),
        (none, at, assembly) ->
            Nodes.constant(new Literal(assembly.inZone(value.type()), value.value()), at));
  }

  /** Text that the parser reads back with the same type. */
  private static String literalText(Literal value) {
    Type type = value.type();
    String cell = LiteralText.cell(value);
    if (cell == null || type.is(Type.Kind.INTEGER)) {
      return LiteralText.sql(value);
    }
    if (type.is(Type.Kind.DECIMAL) && type.scale() > 0 && type.precision() > type.scale()) {
      return cell;
    }
    if (type.is(Type.Kind.DOUBLE) && value.number() != null) {
      return cell.contains("E") ? cell.replace('E', 'e') : cell + "e0";
    }
    return type.isNumeric() || cell.contains("\0") ? Constants.sql(value) : LiteralText.sql(value);
  }

  /** {@code $name}. */
  public static Syntax parameter(String name) {
    return leaf(
        "$" + Names.quoteIfNeeded(name),
        (none, at, assembly) -> Node.of(at, "class", "PARAMETER", "identifier", name));
  }

  /** One of {@code + - * / // % ||}. */
  public static Syntax arithmetic(Syntax left, String operator, Syntax right) {
    Level level = Objects.requireNonNull(ARITHMETIC.get(operator));
    return new Syntax(
        level,
        List.of("", " " + operator + " ", ""),
        List.of(left.within(level), right.within(Level.values()[level.ordinal() + 1])),
        (nodes, at, assembly) -> Nodes.function(operator, nodes, at));
  }

  public static Syntax negate(Syntax value) {
    return new Syntax(
        Level.ATOM,
        List.of("-(", ")"),
        List.of(value),
        (nodes, at, assembly) -> Nodes.function("-", nodes, at));
  }

  /**
   * The same value, which must be an integer.
   *
   * @param operation what an error calls the operation that needs one
   * @param copied whether that operation computes it more than once
   */
  public static Syntax whole(Syntax value, String operation, boolean copied) {
    return value.wrapped(
        (nodes, at, assembly) ->
            Node.of(
                at,
                "class",
                Nodes.WHOLE,
                "child",
                nodes.get(0),
                "name",
                operation,
                "copied",
                copied));
  }

  /** One of the six comparisons, IS [NOT] DISTINCT FROM, [NOT] LIKE and ILIKE. */
  public static Syntax compare(Syntax left, String operator, Syntax right) {
    String function = PATTERN_TESTS.get(operator);
    return test(
        List.of("", " " + operator + " ", ""),
        List.of(left, right),
        (nodes, at, assembly) ->
            function != null
                ? Nodes.function(function, nodes, at)
                : Nodes.comparison(
                    Objects.requireNonNull(COMPARISONS.get(operator)),
                    nodes.get(0),
                    nodes.get(1),
                    at));
  }

  public static Syntax between(Syntax value, Syntax low, Syntax high) {
    return test(
        List.of("", " BETWEEN ", " AND ", ""),
        List.of(value, low, high),
        (nodes, at, assembly) ->
            Node.of(at, "class", "BETWEEN", "input", nodes.get(0))
                .with("lower", nodes.get(1))
                .with("upper", nodes.get(2)));
  }

  public static Syntax isNull(Syntax value, boolean negated) {
    return test(
        List.of("", negated ? " IS NOT NULL" : " IS NULL"),
        List.of(value),
        operator(negated ? "OPERATOR_IS_NOT_NULL" : "OPERATOR_IS_NULL"));
  }

  /** IN, with one or more choices. */
  public static Syntax in(Syntax value, List<Syntax> choices) {
    return test(
        Lists.concat(List.of(""), joined(" IN (", ", ", ")", choices.size())),
        Lists.concat(List.of(value), choices),
        operator("COMPARE_IN"));
  }

  public static Syntax not(Syntax condition) {
    return new Syntax(
        Level.NOT,
        List.of("NOT ", ""),
        List.of(condition.within(Level.ATOM)),
        operator("OPERATOR_NOT"));
  }

  /** AND, of two or more conditions. */
  public static Syntax and(List<Syntax> conditions) {
    return conjunction(Level.AND, conditions);
  }

  /** OR, of two or more conditions. */
  public static Syntax or(List<Syntax> conditions) {
    return conjunction(Level.OR, conditions);
  }

  /** A run of one operator is one node, so that a long run is not deep. */
  private static Syntax conjunction(Level level, List<Syntax> conditions) {
    List<Syntax> parts = Lists.flatMap(conditions, condition -> condition.partsAt(level));
    return new Syntax(
        level,
        joined("", " " + level + " ", "", parts.size()),
        Lists.map(parts, part -> part.within(level)),
        (nodes, at, assembly) ->
            Node.of(at, "class", "CONJUNCTION", "type", "CONJUNCTION_" + level, "children", nodes));
  }

  /** COALESCE, of one or more values. */
  public static Syntax coalesce(List<Syntax> values) {
    return new Syntax(
        Level.ATOM,
        joined("coalesce(", ", ", ")", values.size()),
        values,
        operator("OPERATOR_COALESCE"));
  }

  /** GROUPING, of one or more keys. */
  public static Syntax grouping(List<Syntax> keys) {
    return new Syntax(
        Level.ATOM,
        joined("grouping(", ", ", ")", keys.size()),
        keys,
        operator("GROUPING_FUNCTION"));
  }

  /** CASE, where {@code branches} holds a condition and its result, in turn. */
  public static Syntax caseWhen(List<Syntax> branches, Syntax otherwise) {
    List<String> template = new ArrayList<>();
    for (int i = 0; i < branches.size(); i += 2) {
      template.addAll(List.of(i == 0 ? "CASE WHEN " : " WHEN ", " THEN "));
    }
    template.addAll(List.of(" ELSE ", " END"));
    return new Syntax(
        Level.ATOM,
        template,
        Lists.concat(branches, List.of(otherwise)),
        (nodes, at, assembly) -> {
          List<Node> checks = new ArrayList<>();
          for (int i = 0; i < branches.size(); i += 2) {
            checks.add(Node.of(at, "when_expr", nodes.get(i), "then_expr", nodes.get(i + 1)));
          }
          Node last = nodes.get(branches.size());
          return Node.of(at, "class", "CASE", "case_checks", checks, "else_expr", last);
        });
  }

  public static Syntax cast(Syntax value, Type type, boolean orNull) {
    return new Syntax(
        Level.ATOM,
        List.of(orNull ? "TRY_CAST(" : "CAST(", " AS " + type.sql() + ")"),
        List.of(value),
        (nodes, at, assembly) ->
            Node.of(at, "class", "CAST", "child", nodes.get(0), "try_cast", orNull)
                .with("cast_type", Node.of(at, "id", type.sql())));
  }

  public static Syntax scalar(Relation query) {
    return subquery("SCALAR", Level.ATOM, List.of(QUERY), List.of(), query);
  }

  public static Syntax exists(Relation query) {
    return subquery("EXISTS", Level.ATOM, List.of("EXISTS " + QUERY), List.of(), query);
  }

  /** IN, with the choices in a query's one column. */
  public static Syntax inQuery(Syntax value, Relation query) {
    return subquery(
        "ANY", Level.TEST, List.of("", " IN " + QUERY), List.of(value.within(Level.CONCAT)), query);
  }

  private static Syntax subquery(
      String kind, Level level, List<String> template, List<Syntax> operands, Relation query) {
    return new Syntax(
        level,
        template,
        operands,
        (nodes, at, assembly) -> {
          Node node =
              Node.of(at, "class", "SUBQUERY", "subquery_type", kind)
                  .with("subquery", Node.of(at, "node", assembly.query(query, at)));
          return nodes.isEmpty()
              ? node
              : node.with("child", nodes.get(0)).with("comparison_type", "COMPARE_EQUAL");
        },
        List.of(query));
  }

  private static Syntax leaf(String text, Syntax.Shape shape) {
    return new Syntax(Level.ATOM, List.of(text), List.of(), shape);
  }

  private static Syntax test(List<String> template, List<Syntax> operands, Syntax.Shape shape) {
    return new Syntax(
        Level.TEST, template, Lists.map(operands, each -> each.within(Level.CONCAT)), shape);
  }

  private static Syntax.Shape operator(String type) {
    return (nodes, at, assembly) -> Nodes.operator(type, nodes, at);
  }

  /** The template of a list of one or more operands. */
  private static List<String> joined(String start, String separator, String end, int count) {
    return Lists.concat(List.of(start), Collections.nCopies(count - 1, separator), List.of(end));
  }
}
