package dev.surety.core.function.number;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Fault;
import dev.surety.core.function.Rule;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.TypeTerms;
import dev.surety.core.value.ValueSet;
import java.util.List;
import java.util.Optional;

/** {@code log(base, x)}, which DuckDB computes as a quotient of two decimal logarithms. */
final class BasedLogarithm implements Rule {
  private static final Literal ONE = Literal.of(Type.DOUBLE, 1);
  private static final Literal INFINITE = new Literal(Type.DOUBLE, Double.POSITIVE_INFINITY);

  private final Expr base;
  private final Expr operand;

  BasedLogarithm(Call call) {
    this.base = call.operand(0);
    this.operand = call.operand(1);
  }

  @Override
  public List<Fault> faults() {
    Domain positive = Elementary.LOG10.domain();
    Fault invalid =
        new Fault(
            FaultKind.INVALID_ARGUMENT,
            false,
            sets ->
                sets.get(0).contains(ONE)
                    || !sets.stream().allMatch(positive.allowed()::containsAll),
            site ->
                Term.any(
                    positive.excludes(site.value(0)),
                    site.value(0).eq(1),
                    positive.excludes(site.value(1))),
            () ->
                Optional.of(
                    Conditions.all(
                        Conditions.any(
                            positive.excludes(base),
                            Exprs.compare("=", base, ONE),
                            positive.excludes(operand)),
                        Exprs.isNotNull(base),
                        Exprs.isNotNull(operand))));
    Fault bothInfinite =
        new Fault(
            FaultKind.OVERFLOW,
            true,
            sets -> sets.stream().allMatch(set -> set.contains(INFINITE)),
            site -> site.value(0).eq(TypeTerms.INFINITY).and(site.value(1).eq(TypeTerms.INFINITY)),
            () ->
                Optional.of(
                    Conditions.all(
                        Exprs.compare("=", base, INFINITE),
                        Exprs.compare("=", operand, INFINITE))));
    return List.of(invalid, bothInfinite);
  }

  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    List<ValueSet> logarithms = Lists.map(operands, Elementary.LOG10::image);
    return FloatArithmetic.image(Operator.DIVIDE, logarithms.get(1), logarithms.get(0)).values();
  }
}
