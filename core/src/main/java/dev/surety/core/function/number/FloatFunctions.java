package dev.surety.core.function.number;

import static dev.surety.core.value.ValueSet.Special.NAN;
import static dev.surety.core.value.ValueSet.Special.POSITIVE_INFINITY;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Determinism;
import dev.surety.core.function.Fault;
import dev.surety.core.function.Rule;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Case;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Grid;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The functions of DOUBLEs of which little more is known than their range and their faults. */
final class FloatFunctions {
  static final Rule PI = new Opaque(sets -> ValueSet.of(new Literal(Type.DOUBLE, Math.PI)));

  /** It tells -0.0 from 0.0, and one NaN from another. */
  static final Rule SIGNBIT =
      new Opaque(
          sets -> {
            List<Span> spans = Span.of(sets.get(0));
            return ValueSet.booleans(
                spans.stream().anyMatch(span -> !(span.high < 0)),
                spans.stream().anyMatch(span -> !(span.low > 0)));
          });

  static final Rule ATAN2 =
      new Opaque(
          sets -> {
            boolean upper = Span.of(sets.get(0)).stream().noneMatch(span -> span.low <= 0);
            return ValueSet.of(
                    Type.DOUBLE,
                    new Range(Grid.exactly(upper ? 0 : -Math.PI), Grid.exactly(Math.PI)))
                .with(NAN, sets.get(0).mayBe(NAN) || sets.get(1).mayBe(NAN));
          });

  static final Rule RANDOM =
      new Rule() {
        @Override
        public Determinism determinism() {
          return Determinism.VOLATILE;
        }

        @Override
        public ValueSet transfer(List<ValueSet> operands) {
          return ValueSet.of(
              Type.DOUBLE, new Range(BigDecimal.ZERO, Grid.below(Type.DOUBLE, BigDecimal.ONE)));
        }
      };

  private FloatFunctions() {}

  /** {@code cot}, which overflows on an operand next to zero. */
  static Rule cotangent(Call call) {
    return withPoles(call, false, span -> span.abs().low >= Double.MIN_NORMAL && span.isFinite());
  }

  /** {@code gamma} or {@code lgamma}, which are finite on positive numbers of moderate size. */
  static Rule gamma(Call call) {
    double most = call.name().equals("gamma") ? 171 : 1e300;
    return withPoles(call, true, span -> span.low >= Double.MIN_NORMAL && span.high <= most);
  }

  /**
   * A function that raises on zero, and may give any value, or overflow, outside its safe spans.
   */
  private static Rule withPoles(Call call, boolean takesInfinity, Predicate<Span> safe) {
    Expr operand = call.operand(0);
    Supplier<Expr> invalid =
        () ->
            Conditions.any(
                Conditions.compare(operand, "=", 0),
                takesInfinity ? Literal.FALSE : Conditions.test("isinf", operand));
    return new Opaque(
        sets ->
            ValueSet.any(call.type())
                .withSpecialsOf(sets.get(0))
                .with(POSITIVE_INFINITY, Floats.mayBeInfinite(sets.get(0))),
        new Fault(
            FaultKind.INVALID_ARGUMENT,
            false,
            sets ->
                sets.get(0).mayBeZero() || (!takesInfinity && Floats.mayBeInfinite(sets.get(0))),
            site ->
                site.value(0)
                    .eq(0)
                    .or(takesInfinity ? Term.FALSE : Floats.isInfinite(site.value(0))),
            () -> Optional.of(invalid.get())),
        Opaque.fault(
            call,
            FaultKind.OVERFLOW,
            true,
            sets -> !Span.of(sets.get(0).with(NAN, false)).stream().allMatch(safe),
            () ->
                Case.of(
                    invalid.get(),
                    Literal.FALSE,
                    Conditions.any(Conditions.newInfinity(call), Conditions.newNaN(call)))));
  }
}
