package dev.surety.sql.bind;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Asks DuckDB how it binds an operation on operands of given types, once for each distinct
 * question. The answer is read from the unoptimized plan of a query that holds just that operation.
 */
final class Signatures {
  /** Functions that DuckDB wraps around compared operands, to put them in a standard form. */
  private static final Set<String> NORMALIZERS =
      Set.of("normalized_interval", "timetz_byte_comparable");

  /** An integer literal is typed by which of these it fits. */
  private static final List<Type> WIDTHS =
      List.of(
          Type.TINYINT,
          Type.UTINYINT,
          Type.SMALLINT,
          Type.USMALLINT,
          Type.INTEGER,
          Type.UINTEGER,
          Type.BIGINT);

  private final Oracle oracle;
  private final Types types;
  private final Memo<String, Signature> signatures = new Memo<>();
  private final Memo<String, Type> commonTypes = new Memo<>();

  Signatures(Oracle oracle, Types types) {
    this.oracle = oracle;
    this.types = types;
  }

  /** An overload as DuckDB chose it. */
  static final class Signature {
    /** The type that each operand is cast to; empty where it is left as it is. */
    final List<Optional<Type>> operands;

    final Type result;

    /** The value that DuckDB put in the call's place, as it does for an operand that is NULL. */
    final Optional<Literal> constant;

    Signature(List<Optional<Type>> operands, Type result, Optional<Literal> constant) {
      this.operands = operands;
      this.result = result;
      this.constant = constant;
    }
  }

  /**
   * The overload of a scalar or aggregate function.
   *
   * @param byValue whether the choice may depend on the values of constant operands
   */
  Signature call(List<String> template, List<Term> operands, boolean byValue, int position) {
    return signatures.get(
        question(template, operands, byValue, position),
        sql -> signature(plan(sql, position), operands.size(), position));
  }

  /** The type that two operands are both cast to under a rule. */
  Type common(Typer.Rule rule, Term left, Term right, int position) {
    if (rule == Typer.Rule.UNION) {
      String sql =
          "SELECT u IS NULL FROM (SELECT "
              + types.sample(left.type(), position)
              + " AS u UNION ALL SELECT "
              + types.sample(right.type(), position)
              + ")";
      return commonTypes.get(sql, unused -> typeOf(subject(plan(sql, position)), position));
    }
    List<String> template =
        rule == Typer.Rule.VALUE
            ? List.of("coalesce(", ", ", ")")
            : List.of("", rule == Typer.Rule.EQUALITY ? " = " : " < ", "");
    return commonTypes.get(
        question(template, List.of(left, right), false, position),
        sql -> {
          Node bound = subject(plan(sql, position));
          Node operand = bound.has("left") ? bound.node("left") : bound;
          return typeOf(
              NORMALIZERS.contains(operand.text("name")) ? operand.children().get(0) : operand,
              position);
        });
  }

  /** The test for NULL keeps DuckDB from making an INTEGER of a result that has no type. */
  private String question(List<String> template, List<Term> operands, boolean byValue, int at) {
    List<String> texts = new ArrayList<>();
    StringBuilder columns = new StringBuilder("1");
    for (Term operand : operands) {
      Optional<String> constant = byValue ? Constants.sql(operand) : representative(operand);
      String column = "c" + texts.size();
      if (constant.isEmpty()) {
        columns.append(", ").append(types.sample(operand.type(), at)).append(" AS ").append(column);
      }
      texts.add(constant.orElse(column));
    }
    return "SELECT (" + Templates.fill(template, texts) + ") IS NULL FROM (SELECT " + columns + ")";
  }

  /** One constant for all that are typed alike, so that they share an answer. */
  private static Optional<String> representative(Term term) {
    if (!term.adapts()) {
      // A constant that turns out to be NULL can change the type of the result.
      boolean isValue = term.expr() instanceof Literal && !((Literal) term.expr()).isNull();
      return isValue ? Optional.empty() : Constants.sql(term);
    }
    BigDecimal number = ((Literal) term.expr()).number();
    if (number == null) {
      return Optional.of("''");
    }
    for (Type width : WIDTHS) {
      if (Constants.exactly(number, width) != null) {
        // The parser reads the least value of a type as a wider one.
        BigDecimal edge = number.signum() < 0 ? width.min().add(BigDecimal.ONE) : width.max();
        return Optional.of("(" + (number.equals(width.min()) ? number : edge) + ")");
      }
    }
    return Constants.sql(term);
  }

  private Node plan(String sql, int position) {
    try {
      String json =
          oracle
              .ask(
                  List.of(),
                  "SELECT json_serialize_plan(?::VARCHAR, optimize := false, skip_null := true, "
                      + "skip_empty := true)::VARCHAR",
                  sql)
              .get(0)
              .get(0);
      Node tree = Json.read(json, offset -> position);
      if (tree.flag("error")) {
        throw refusal(tree, position);
      }
      return tree.nodes("plans").get(0);
    } catch (Oracle.Refusal e) {
      throw Errors.ofDuckDb(Errors.TYPE, e.getMessage(), position);
    }
  }

  private static PlanException refusal(Node error, int position) {
    // The COALESCE may be only the question by which a common type is found.
    String message = error.text("error_message").replace(" in COALESCE operator", "");
    boolean unknown = error.text("error_type").equals("catalog");
    return Errors.ofDuckDb(unknown ? "unknown_function" : Errors.TYPE, message, position);
  }

  /** The operation that a question is about. */
  private static Node subject(Node plan) {
    Node below = plan.children().get(0);
    return below.type().equals("LOGICAL_AGGREGATE_AND_GROUP_BY")
        ? below.nodes("expressions").get(0)
        : plan.nodes("expressions").get(0).children().get(0);
  }

  private Signature signature(Node plan, int count, int position) {
    Node bound = subject(plan);
    List<Node> children = bound.children();
    List<Optional<Type>> operands = new ArrayList<>(Collections.nCopies(count, Optional.empty()));
    // Binding may absorb constant operands, so the others are known by their names.
    boolean inPlace = children.size() == count || bound.type().equals("BOUND_AGGREGATE");
    for (int i = 0; i < children.size(); i++) {
      Node source = children.get(i);
      while (source.type().equals("OPERATOR_CAST")) {
        source = source.node("child");
      }
      boolean isColumn = source.type().equals("BOUND_REF");
      if (isColumn && source.alias().matches("c\\d+")) {
        operands.set(
            Integer.parseInt(source.alias().substring(1)),
            Optional.of(typeOf(children.get(i), position)));
      } else if (inPlace && i < count) {
        operands.set(i, Optional.of(typeOf(children.get(i), position)));
      }
    }
    return new Signature(
        Lists.map(operands, type -> type.filter(each -> !each.equals(Types.UNTYPED))),
        typeOf(bound, position),
        bound.type().equals("VALUE_CONSTANT") ? constant(bound, position) : Optional.empty());
  }

  private Optional<Literal> constant(Node bound, int position) {
    Node value = bound.node("value");
    return types.literal(value.has("value") ? value : value.with("value", ""), position);
  }

  private Type typeOf(Node bound, int position) {
    boolean isConstant = bound.type().equals("VALUE_CONSTANT");
    return types.read(
        isConstant ? bound.node("value").node("type") : bound.node("return_type"), position);
  }
}
