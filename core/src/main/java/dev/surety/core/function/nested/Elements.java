package dev.surety.core.function.nested;

import dev.surety.core.function.Catalogue;
import dev.surety.core.function.Determinism;
import dev.surety.core.function.Operands;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Interval;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Series;
import dev.surety.core.plan.Subquery;
import dev.surety.core.plan.Type;
import dev.surety.core.plan.Unnest;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Range;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import javax.annotation.Nullable;

/** What is known of the elements of a list, from how the list is written. */
public final class Elements {
  private static final Set<String> SPLITS =
      Set.of("string_split", "str_split", "string_to_array", "split");
  private static final Set<String> REGEX_SPLITS =
      Set.of("string_split_regex", "str_split_regex", "regexp_split_to_array");
  private static final Set<String> CONSTRUCTORS = Set.of("list_value", "list_pack", "array_value");
  private static final Set<String> SERIES = Set.of("range", "generate_series");

  /** The functions whose result has only elements of their first operand. */
  private static final Set<String> SELECTIONS =
      Set.of(
          "list_sort",
          "array_sort",
          "list_reverse_sort",
          "array_reverse_sort",
          "list_filter",
          "array_filter",
          "filter",
          "list_slice",
          "array_slice",
          "list_distinct",
          "array_distinct");

  private Elements() {}

  /**
   * A set that holds every element of the list.
   *
   * @param type the type of the elements
   * @param values gives a set that holds every value of an expression within {@code list}
   */
  public static ValueSet values(Expr list, Type type, Function<Expr, ValueSet> values) {
    Expr source = source(list);
    if (is(source, CONSTRUCTORS)
        && source.operands().stream().allMatch(item -> item.type().equals(type))) {
      return source.operands().stream().map(values).reduce(ValueSet.none(type), ValueSet::union);
    }
    if (isSplit(source)) {
      Range lengths = values.apply(source.operands().get(0)).range();
      return ValueSet.of(type, lengths == null ? null : lengths.hull(Range.of(0, 0)));
    }
    return ValueSet.any(type).withNull(!is(source, SERIES));
  }

  /**
   * A condition that is TRUE of every element of the list, and that raises only where the list
   * does. It does not hold of the NULLs with which UNNEST pads the shorter of two lists.
   */
  public static Expr condition(Expr list, Expr element) {
    Expr source = source(list);
    List<Expr> operands = source.operands();
    if (isVolatile(source)) {
      return Literal.TRUE;
    }
    if (is(source, CONSTRUCTORS)
        && operands.stream().allMatch(item -> item.type().equals(element.type()))) {
      return Exprs.or(Lists.map(operands, item -> Exprs.notDistinct(element, item)));
    }
    if (isSplit(source) && element.type().is(Type.Kind.VARCHAR)) {
      String separator = is(source, SPLITS) ? Operands.text(operands.get(1)) : null;
      Expr within = contains(operands.get(0), element);
      return separator == null || separator.isEmpty()
          ? within
          : Exprs.and(within, Exprs.not(contains(element, operands.get(1))));
    }
    return is(source, SERIES) ? inSeries((Call) source, element) : Literal.TRUE;
  }

  /** The number of elements of a list that is not NULL. */
  public static Term length(Formula formula, Symbolic list) {
    Term length =
        formula.apply(
            List.of("list_length", list.type()), "length", TermSort.INT, List.of(list.value()));
    formula.axiom(length.ge(0));
    return length;
  }

  /** An UNNEST of one series as a join with its values, which has the same rows; else the node. */
  public static Rel asJoin(Unnest node) {
    Expr list = node.lists().get(0).value();
    Column element = node.lists().get(0).column();
    if (node.lists().size() > 1
        || !is(list, SERIES)
        || isVolatile(list)
        || !list.operands().get(0).type().equals(element.type())) {
      return node;
    }
    Series values = Series.of(element, list.operands(), Exprs.isCall(list, "generate_series"));
    return Join.of(Join.Kind.INNER, node.input(), values, Literal.TRUE);
  }

  /** The start of a list of integers that counts up in ones; null for any other list. */
  @Nullable
  public static Expr countsFrom(Expr list) {
    if (!is(list, SERIES)
        || list.operands().size() > 2
        || !list.operands().stream()
            .allMatch(end -> end.type().equals(Type.BIGINT) && !isVolatile(end))) {
      return null;
    }
    return list.operands().size() == 1 ? Literal.of(Type.BIGINT, 0) : list.operands().get(0);
  }

  /** Each element lies between the ends, whichever way the step goes. */
  private static Expr inSeries(Call series, Expr element) {
    List<Expr> operands = series.operands();
    if (!element.type().equals(Type.BIGINT) && !element.type().is(Type.Kind.TIMESTAMP)) {
      return Exprs.isNotNull(element);
    }
    Expr start = operands.size() == 1 ? Literal.of(element.type(), 0) : operands.get(0);
    Expr stop = operands.get(operands.size() == 1 ? 0 : 1);
    String before = series.name().equals("range") ? "<" : "<=";
    Expr rising =
        Exprs.and(Exprs.compare("<=", start, element), Exprs.compare(before, element, stop));
    Expr falling =
        Exprs.and(Exprs.compare(before, stop, element), Exprs.compare("<=", element, start));
    return operands.size() < 3 || isRising(operands.get(2)) ? rising : Exprs.or(rising, falling);
  }

  private static boolean isRising(Expr step) {
    Object value = step instanceof Literal ? ((Literal) step).value() : null;
    if (value instanceof Interval) {
      Interval interval = (Interval) value;
      return interval.months() >= 0 && interval.days() >= 0 && interval.micros() >= 0;
    }
    return value instanceof BigDecimal && ((BigDecimal) value).signum() > 0;
  }

  /** Whether it is the pieces of a text, of which there is at least one. */
  static boolean isSplit(Expr list) {
    return is(list, SPLITS) || is(list, REGEX_SPLITS);
  }

  private static Expr source(Expr list) {
    return is(list, SELECTIONS) && list.operands().get(0).type().equals(list.type())
        ? source(list.operands().get(0))
        : list;
  }

  private static boolean isVolatile(Expr expr) {
    return expr instanceof Subquery
        || Catalogue.determinism(expr) == Determinism.VOLATILE
        || expr.operands().stream().anyMatch(Elements::isVolatile);
  }

  private static Expr contains(Expr text, Expr part) {
    return Call.of("contains", Type.BOOLEAN, text, part);
  }

  private static boolean is(Expr expr, Set<String> names) {
    return expr instanceof Call && names.contains(((Call) expr).name());
  }
}
