package dev.surety.core.function.nested;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Catalogue;
import dev.surety.core.function.Entry;
import dev.surety.core.function.Family;
import dev.surety.core.function.Faults;
import dev.surety.core.function.Operands;
import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.function.text.Splits;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Range;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/** Functions of lists, structs, maps and JSON, whose values are opaque. */
public final class NestedFunctions implements Family {
  /** Between these ends a series has fewer than 2^32 elements, as it must. */
  private static final Range SHORT_SERIES = Range.of(-(1L << 30), 1L << 30);

  private static final Pattern CALLED = Pattern.compile("([^\\s(),\".]++)\"?\\(");
  private static final Set<String> PURE =
      Set.of(
          "cast",
          "try_cast",
          "coalesce",
          "lower",
          "upper",
          "trim",
          "length",
          "len",
          "substr",
          "replace",
          "contains",
          "starts_with",
          "concat",
          "abs",
          "round",
          "struct_extract",
          "struct_pack",
          "list_value");

  @Nullable
  @Override
  public Rule rule(Call call) {
    switch (call.name()) {
      case "list_value":
      case "list_pack":
      case "array_value":
        return Lengths.ofOperands(neverNull(call), call);
      case "struct_pack":
      case "row":
      case "union_value":
        return neverNull(call);
      case "list_concat":
      case "list_cat":
      case "array_concat":
      case "array_cat":
      case "concat":
        return call.type().isNested() ? Lengths.ofAll(neverNull(call), call) : null;
      case "||":
        return Entry.nullable();
      case "length":
      case "len":
      case "array_length":
      case "cardinality":
      case "list_unique":
      case "array_unique":
        return count(call);
      case "array_extract":
      case "list_extract":
      case "list_element":
        return element(call);
      case "struct_extract":
      case "struct_extract_at":
      case "union_extract":
      case "map_extract_value":
        return Entry.nullable();
      case "list_position":
      case "list_indexof":
      case "array_position":
      case "array_indexof":
        return Entry.seeingNulls()
            .giving(
                ValueSet.of(call.type(), new Range(BigDecimal.ONE, call.type().max()))
                    .withNull(true));
      case "list_contains":
      case "list_has":
      case "array_contains":
      case "array_has":
      case "contains":
        return Lengths.search(Entry.strict(), call);
      case "list_distinct":
      case "array_distinct":
        return Lengths.atMost(Entry.strict(), call);
      case "list_has_any":
      case "list_has_all":
      case "array_has_any":
      case "array_has_all":
      case "&&":
      case "@>":
      case "<@":

      case "map_keys":
      case "map_values":
      case "map_entries":
      case "flatten":
      case "union_tag":
        return Entry.strict();
      default:
        return ofWholeLists(call);
    }
  }

  @Nullable
  private static Rule ofWholeLists(Call call) {
    switch (call.name()) {
      case "list_sort":
      case "array_sort":
      case "list_reverse_sort":
      case "array_reverse_sort":
      case "list_grade_up":
      case "array_grade_up":
        return Lengths.same(
            call.operands().size() == 1 ? Entry.strict() : Entry.seeingNulls(), call);
      case "map_extract":
      case "element_at":
      case "map_contains":
      case "map_concat":
      case "struct_insert":
      case "struct_update":
      case "struct_concat":
      case "list_zip":
      case "array_zip":
      case "list_intersect":
      case "array_intersect":
        return Entry.seeingNulls();
      case "list_slice":
      case "array_slice":
        return call.operands().size() <= 3 && call.type().isNested()
            ? Lengths.atMost(Entry.nullable(), call)
            : mayRaise();
      case "range":
      case "generate_series":
        return series(call);
      case "list_aggr":
      case "list_aggregate":
      case "array_aggr":
      case "array_aggregate":
      case "aggregate":
        return aggregate(call);
      case "map":
      case "map_from_entries":
      case "list_resize":
      case "array_resize":
      case "list_select":
      case "array_select":
      case "list_where":
      case "array_where":
      case "list_dot_product":
      case "list_inner_product":
      case "list_distance":
      case "list_cosine_similarity":
      case "list_cosine_distance":
      case "array_dot_product":
      case "array_inner_product":
      case "array_distance":
      case "array_cosine_similarity":
      case "array_cosine_distance":
        return mayRaise();
      case "list_transform":
      case "array_transform":
      case "list_apply":
      case "array_apply":
      case "apply":
      case "list_filter":
      case "array_filter":
      case "filter":
      case "list_reduce":
      case "array_reduce":
      case "reduce":
        return lambda(call);
      default:
        return JsonFunctions.rule(call);
    }
  }

  private static Entry neverNull(Call call) {
    return Entry.seeingNulls().giving(ValueSet.any(call.type()).withNull(false));
  }

  private static Rule mayRaise() {
    return Entry.seeingNulls().raising(FaultKind.INVALID_ARGUMENT);
  }

  /** A lambda's body is only text, so it is pure if every function that it names is known to be. */
  @Nullable
  private static Rule lambda(Call call) {
    String body = String.join(" ", call.template()).toLowerCase(Locale.ROOT);
    boolean pure =
        CALLED
            .matcher(body)
            .results()
            .map(name -> name.group(1))
            .allMatch(name -> name.equals(call.name()) || PURE.contains(name));
    return pure ? Catalogue.unknownButPure(call) : null;
  }

  private static Rule count(Call call) {
    if (call.operands().size() > 1 && !call.operand(1).equals(Literal.of(Type.BIGINT, 1))) {
      return mayRaise();
    }
    Expr list = call.operand(0);
    boolean whole = !call.name().endsWith("_unique");
    if (whole && Exprs.isCall(list, "list_value")) {
      return Entry.strict().giving(ValueSet.of(Literal.of(call.type(), list.operands().size())));
    }
    // No list that fits in memory is longer.
    Entry rule =
        Entry.strict()
            .giving(
                ValueSet.of(
                    call.type(), Range.of(whole && Elements.isSplit(list) ? 1 : 0, 1L << 48)));
    return whole && Lengths.isList(list.type())
        ? rule.encoded(
            site -> site.bounded(site.result(Elements.length(site.formula(), site.operand(0)))))
        : rule;
  }

  private static Rule element(Call call) {
    Entry rule = Entry.nullable();
    if (!call.operand(1).type().is(Type.Kind.INTEGER)) {
      return rule;
    }
    Function<Site, Symbolic> plain =
        Lengths.isList(call.operand(0).type()) ? Lengths::element : Site::opaque;
    if (!call.type().is(Type.Kind.VARCHAR)) {
      return rule.encoded(plain);
    }
    return rule.encoded(
        site ->
            Objects.requireNonNullElseGet(
                Splits.element(site, site.value(0), site.value(1)), () -> plain.apply(site)));
  }

  /** A list of integers, which raises if it is too long. */
  private static Rule series(Call call) {
    List<Integer> all = List.of(0, 1, 2).subList(0, call.operands().size());
    Entry rule =
        Entry.strict()
            .raising(
                Faults.unless(
                    FaultKind.OVERFLOW,
                    operands ->
                        operands.stream()
                            .allMatch(operand -> Operands.liesIn(operand, SHORT_SERIES)),
                    site -> Term.all(Lists.map(all, i -> Operands.liesIn(site, i, SHORT_SERIES))),
                    Optional::empty));
    return Elements.countsFrom(call) == null
        ? rule
        : rule.encoded(site -> countingUp(site, call.name().equals("range") ? 0 : 1));
  }

  /** A series in steps of one, with {@code extra} elements more than its ends lie apart. */
  private static Symbolic countingUp(Site site, int extra) {
    Symbolic list = site.opaque();
    Term span = site.operands().size() == 1 ? site.value(0) : site.value(1).minus(site.value(0));
    Term count = span.plus(extra);
    Term ran = Term.all(Lists.map(site.operands(), Symbolic::isPresent)).and(site.anyFault().not());
    site.formula()
        .axiom(
            ran.implies(
                Elements.length(site.formula(), list).eq(count.ge(0).ite(count, Term.of(0)))));
    return list;
  }

  /** An aggregate of a list's elements, in their order. Null for one that is not known. */
  @Nullable
  private static Rule aggregate(Call call) {
    String name = Objects.requireNonNullElse(Operands.text(call.operand(1)), "");
    switch (name) {
      case "count":
        return Entry.strict().giving(ValueSet.of(call.type(), Range.of(0, 1L << 48)));
      case "min":
      case "max":
      case "first":
      case "last":
      case "any_value":
      case "bool_and":
      case "bool_or":
        return Entry.nullable();
      case "string_agg":
        return Entry.seeingNulls();
      case "sum":
      case "avg":
        return call.operand(0).type().sql().matches("(TINYINT|SMALLINT|INTEGER|BIGINT)\\[]")
            ? Entry.nullable()
            : Entry.nullable().raising(FaultKind.OVERFLOW);
      default:
        return null;
    }
  }
}
