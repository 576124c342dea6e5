package dev.surety.sql.bind;

import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Sample;
import dev.surety.core.plan.Sort;
import dev.surety.core.plan.SortKey;
import dev.surety.core.plan.Type;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import javax.annotation.Nullable;

/** Reads the DISTINCT, ORDER BY, LIMIT and sample of a query. */
final class Modifiers {
  private Modifiers() {}

  static Optional<Node> find(Node query, String type) {
    List<Node> found = Lists.filter(query.nodes("modifiers"), each -> each.type().equals(type));
    if (found.size() > 1) {
      throw Errors.unsupported("a repeated " + type, query);
    }
    return found.stream().findFirst();
  }

  static List<Node> orders(Node query) {
    return find(query, "ORDER_MODIFIER").map(order -> order.nodes("orders")).orElse(List.of());
  }

  /** Whether a key is that of ORDER BY ALL. */
  static boolean isAll(Node key) {
    return key.is("STAR")
        && !key.has("expr")
        && key.list("exclude_list").isEmpty()
        && key.list("qualified_exclude_list").isEmpty()
        && key.list("replace_list").isEmpty();
  }

  static boolean isInteger(Node node) {
    return node.is("CONSTANT")
        && Type.named(node.node("value").node("type").text("id")).is(Type.Kind.INTEGER);
  }

  /** The output column, counted from 0, that a number in an ORDER BY or a GROUP BY names. */
  static Optional<Integer> ordinal(Node key, int count, String place) {
    if (key.is("PARAMETER") || (key.is("CONSTANT") && !isInteger(key))) {
      throw Errors.invalid(place + " on a constant has no effect", key);
    }
    if (!key.is("CONSTANT") && !key.is("POSITIONAL_REFERENCE")) {
      return Optional.empty();
    }
    String digits = key.is("CONSTANT") ? key.node("value").text("value") : key.text("index");
    int number = digits.matches("\\d{1,9}") ? Integer.parseInt(digits) : 0;
    if (number < 1 || number > count) {
      throw Errors.invalid(place + " takes the number of a column, from 1 to " + count, key);
    }
    return Optional.of(number - 1);
  }

  /** The plan under the query's LIMIT and OFFSET, in the given order. */
  static Rel sort(Rel plan, List<SortKey> order, Node query, Context context) {
    Optional<Node> percent = find(query, "LIMIT_PERCENT_MODIFIER");
    if (percent.isPresent()) {
      throw Errors.unsupported("LIMIT by a percentage", percent.get().node("limit"));
    }
    Node cut = find(query, "LIMIT_MODIFIER").orElse(Node.of(Expr.NOWHERE));
    Long limit = count(cut, "limit", context);
    Long offset = count(cut, "offset", context);
    if (order.isEmpty() && limit == null && offset == null) {
      return plan;
    }
    Node first =
        order.isEmpty()
            ? cut.node(limit != null ? "limit" : "offset")
            : orders(query).get(0).node("expression");
    return new Sort(plan, order, offset == null ? 0 : offset, limit, first.position());
  }

  @Nullable
  private static Long count(Node cut, String field, Context context) {
    if (!cut.has(field)) {
      return null;
    }
    Node node = cut.node(field);
    Typer typer = context.session.typer;
    Term term = new ExprBinder(context, Scope.EMPTY, "LIMIT").read(node);
    Expr cast = typer.coerce(term, Type.BIGINT, node.position());
    Literal value =
        cast instanceof Literal
            ? (Literal) cast
            : typer
                .evaluate(term, Type.BIGINT)
                .orElseThrow(
                    () -> Errors.unsupported("a LIMIT or OFFSET that is no constant", node));
    BigDecimal number = value.number();
    if (number != null && number.signum() < 0) {
      throw Errors.invalid("LIMIT and OFFSET cannot be negative", node);
    }
    return number == null ? null : Long.valueOf(number.longValueExact());
  }

  /** The plan under the USING SAMPLE or TABLESAMPLE of a query or a table, if it has one. */
  static Rel sample(Rel plan, Node owner) {
    if (!owner.has("sample")) {
      return plan;
    }
    Node sample = owner.node("sample");
    BigDecimal size = new BigDecimal(sample.node("sample_size").text("value"));
    boolean percent = sample.flag("is_percentage");
    String seed = sample.text("seed");
    String method =
        Names.fold(sample.text("method"))
            + "("
            + size.toPlainString()
            + (percent ? " PERCENT)" : " ROWS)")
            + (seed.isEmpty() || seed.startsWith("-") ? "" : " REPEATABLE (" + seed + ")");
    return new Sample(plan, method, percent ? null : Long.valueOf(size.longValue()));
  }
}
