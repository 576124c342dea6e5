package dev.surety.core.function.number;

import static dev.surety.core.value.ValueSet.Special.NAN;
import static dev.surety.core.value.ValueSet.Special.NEGATIVE_INFINITY;
import static dev.surety.core.value.ValueSet.Special.POSITIVE_INFINITY;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Fault;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Grid;
import dev.surety.core.value.Range;
import dev.surety.core.value.TypeTerms;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * The values of one operand on which an operation succeeds: a range, and for floats some of NaN and
 * the infinities. It gives all three forms of the fault that any other value raises.
 */
final class Domain {
  private final Type type;
  private final ValueSet allowed;
  private final Range range;

  /** The values in the range, which must hold one of the type, and the special ones listed. */
  Domain(Type type, Range range, ValueSet.Special... specials) {
    ValueSet values = ValueSet.of(type, range);
    for (ValueSet.Special special : specials) {
      values = values.with(special);
    }
    this.type = type;
    this.allowed = values;
    this.range = Objects.requireNonNull(values.range());
  }

  /** Every value of the type. */
  static Domain whole(Type type) {
    Range range = Range.of(type);
    return type.isFloating()
        ? new Domain(type, range, NAN, POSITIVE_INFINITY, NEGATIVE_INFINITY)
        : new Domain(type, range);
  }

  /** The fault of a divisor that is zero, on which DuckDB gives NULL or an infinity. */
  static Fault zeroDivisor(Call call) {
    return new Fault(
        FaultKind.DIVISION_BY_ZERO,
        true,
        operands -> operands.get(1).mayBeZero(),
        site -> site.value(1).eq(0),
        () ->
            Optional.of(
                Conditions.all(
                    Conditions.compare(call.operand(1), "=", 0),
                    Exprs.isNotNull(call.operand(0)))));
  }

  ValueSet allowed() {
    return allowed;
  }

  /** The fault of a call or cast whose only operand, or first, lies outside; none if none can. */
  List<Fault> faults(FaultKind kind, boolean silent, Expr expr) {
    if (allowed.withNull(true).containsAll(ValueSet.any(type))) {
      return List.of();
    }
    return List.of(
        new Fault(
            kind,
            silent,
            operands -> !allowed.containsAll(operands.get(0)),
            site -> excludes(site.value(0)),
            () -> Optional.of(excludes(expr.operands().get(0)))));
  }

  /** That a value of the type lies outside. */
  Term excludes(Term value) {
    List<Term> ways = new ArrayList<>();
    if (hasFloor()) {
      ways.add(TypeTerms.atLeast(type, value, range.low()).not());
    }
    if (hasCeiling()) {
      ways.add(TypeTerms.atMost(type, value, range.high()).not());
    }
    Term outside = Term.any(ways);
    if (type.isFloating()) {
      outside =
          special(outside, value.eq(TypeTerms.NEGATIVE_INFINITY), NEGATIVE_INFINITY, hasFloor());
      outside = special(outside, value.eq(TypeTerms.INFINITY), POSITIVE_INFINITY, hasCeiling());
      outside = special(outside, value.eq(TypeTerms.NAN), NAN, hasCeiling());
    }
    return outside;
  }

  private Term special(Term outside, Term isSpecial, ValueSet.Special special, boolean cutOff) {
    if (allowed.mayBe(special)) {
      return cutOff ? outside.and(isSpecial.not()) : outside;
    }
    return cutOff ? outside : outside.or(isSpecial);
  }

  /** TRUE just where the operand lies outside. */
  Expr excludes(Expr operand) {
    Expr below = hasFloor() ? below(operand) : Literal.FALSE;
    Expr above = hasCeiling() ? above(operand) : Literal.FALSE;
    if (!type.isFloating()) {
      return Exprs.or(below, above);
    }
    Expr isNaN = Conditions.test("isnan", operand);
    if (allowed.mayBe(NEGATIVE_INFINITY)) {
      below = Conditions.all(below, Conditions.test("isfinite", operand));
    }
    if (allowed.mayBe(POSITIVE_INFINITY)) {
      above = Conditions.all(above, Conditions.test("isfinite", operand));
    } else if (allowed.mayBe(NAN)) {
      above = Conditions.all(above, Exprs.not(isNaN));
    }
    boolean infinityLeft = !hasCeiling() && !allowed.mayBe(POSITIVE_INFINITY);
    return Exprs.or(
        below,
        above,
        infinityLeft ? Conditions.test("isinf", operand) : Literal.FALSE,
        !hasCeiling() && !allowed.mayBe(NAN) ? isNaN : Literal.FALSE);
  }

  private Expr below(Expr operand) {
    BigDecimal open = Grid.rounderBelow(type, range.low());
    return open != null
        ? Conditions.compare(operand, "<=", open)
        : Conditions.compare(operand, "<", range.low());
  }

  private Expr above(Expr operand) {
    BigDecimal open = Grid.rounderBelow(type, range.high().negate());
    return open != null
        ? Conditions.compare(operand, ">=", open.negate())
        : Conditions.compare(operand, ">", range.high());
  }

  private boolean hasFloor() {
    return range.low().compareTo(type.min()) > 0;
  }

  private boolean hasCeiling() {
    return range.high().compareTo(type.max()) < 0;
  }
}
