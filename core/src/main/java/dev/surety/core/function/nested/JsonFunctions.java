package dev.surety.core.function.nested;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Entry;
import dev.surety.core.function.Fault;
import dev.surety.core.function.Faults;
import dev.surety.core.function.Operands;
import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.function.text.FromText;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TextTheory;
import dev.surety.core.value.ValueSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.annotation.Nullable;

/** Functions of JSON. Those that read it raise on a text that is not JSON, and on a bad path. */
final class JsonFunctions {
  /**
   * Paths that are surely valid: keys and subscripts after a dollar sign, or one key or pointer.
   */
  private static final Pattern PATH =
      Pattern.compile(
          "\\$(?:\\.\\w+|\\.\"[\\w .-]+\"|\\.\\*|\\[(?:\\d{1,9}|\\*|#-[1-9]\\d{0,8})])*+|[\\w/][\\w /-]*");

  private JsonFunctions() {}

  @Nullable
  static Rule rule(Call call) {
    switch (call.name()) {
      case "->":
      case "->>":
      case "json_extract":
      case "json_extract_path":
      case "json_extract_string":
      case "json_extract_path_text":
      case "json_value":
      case "json_type":
      case "json_keys":
      case "json_array_length":
      case "json_exists":
      case "json":
      case "json_structure":
        return reading(call);
      case "json_valid":
        return Entry.strict().valued(site -> isValid(site, call));
      case "json_array":
        return Entry.seeingNulls()
            .giving(ValueSet.any(call.type()).withNull(false))
            .raising(writing(call));
      case "to_json":
      case "json_quote":
      case "array_to_json":
      case "row_to_json":
        return Entry.seeingNulls().raising(writing(call));
      case "json_object":
        return Entry.seeingNulls()
            .giving(ValueSet.any(call.type()).withNull(false))
            .raising(writing(call))
            .raising(nullKey(call));
      case "json_contains":
      case "json_merge_patch":
      case "json_pretty":
      case "json_transform":
      case "json_transform_strict":
      case "from_json":
      case "from_json_strict":
        return Entry.seeingNulls().raising(FaultKind.INVALID_ARGUMENT);
      default:
        return null;
    }
  }

  private static Rule reading(Call call) {
    Entry rule = Entry.nullable();
    if (call.operands().size() > 1 && !call.operand(1).type().is(Type.Kind.INTEGER)) {
      String path = Operands.text(call.operand(1));
      if (path == null || path.length() > 500 || !PATH.matcher(path).matches()) {
        rule = rule.raising(FaultKind.INVALID_ARGUMENT);
      }
    }
    Expr document = call.operand(0);
    if (!document.type().is(Type.Kind.VARCHAR)) {
      return rule;
    }
    return rule.raising(
        new Fault(
            FaultKind.FAILED_CAST,
            false,
            operands -> true,
            site -> isValid(site, call).not(),
            () ->
                Optional.of(
                    Faults.whereNoneIsNull(
                        call, Exprs.not(Call.of("json_valid", Type.BOOLEAN, document))))));
  }

  /** A text is valid just if it can be cast to JSON. */
  private static Term isValid(Site site, Call call) {
    if (!call.operand(0).type().is(Type.Kind.VARCHAR)) {
      return site.opaqueCondition("valid");
    }
    Symbolic json = FromText.attempt(site.formula(), Type.named("JSON"), site.value(0));
    site.formula().axiom(site.value(0).eq(TextTheory.EMPTY).implies(json.isNull()));
    return json.isPresent();
  }

  /** A timestamp at its type's limit cannot be written. */
  private static Fault writing(Call call) {
    boolean plain =
        call.operands().stream()
            .map(Expr::type)
            .allMatch(type -> type.isTemporal() || !type.sql().contains("TIMESTAMP"));
    return Faults.unless(
        FaultKind.OVERFLOW,
        operands -> plain && operands.stream().allMatch(JsonFunctions::isWritable),
        site ->
            Term.of(
                plain
                    && call.operands().stream().noneMatch(operand -> operand.type().isTemporal())),
        Optional::empty);
  }

  private static boolean isWritable(ValueSet values) {
    return !values.type().isTemporal()
        || Operands.liesIn(values, Operands.range(ValueSet.anyInput(values.type())));
  }

  private static Fault nullKey(Call call) {
    List<Integer> keys =
        IntStream.range(0, call.operands().size() / 2)
            .mapToObj(i -> 2 * i)
            .collect(Collectors.toList());
    return Faults.unless(
        FaultKind.INVALID_ARGUMENT,
        operands -> keys.stream().noneMatch(key -> operands.get(key).mayBeNull()),
        site -> Term.all(Lists.map(keys, key -> site.operand(key).isPresent())),
        Optional::empty);
  }
}
