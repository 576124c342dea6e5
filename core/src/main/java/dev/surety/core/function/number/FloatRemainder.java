package dev.surety.core.function.number;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Fault;
import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TypeTerms;
import dev.surety.core.value.ValueSet;
import java.util.List;
import java.util.Optional;

/**
 * {@code %} of FLOATs or DOUBLEs: exact, with the dividend's sign, and smaller than the divisor.
 */
final class FloatRemainder implements Rule {
  private final Call call;
  private final Type type;

  FloatRemainder(Call call) {
    this.call = call;
    this.type = call.type();
  }

  @Override
  public List<Fault> faults() {
    Expr divisor = call.operand(1);
    Fault infiniteDividend =
        new Fault(
            FaultKind.OVERFLOW,
            true,
            operands -> Floats.mayBeInfinite(operands.get(0)),
            site ->
                Term.all(
                    Floats.isInfinite(site.value(0)),
                    site.value(1).eq(0).not(),
                    Floats.isNaN(site.value(1)).not()),
            () ->
                Optional.of(
                    Conditions.all(
                        Conditions.test("isinf", call.operand(0)),
                        Conditions.compare(divisor, "<>", 0),
                        Exprs.not(Conditions.test("isnan", divisor)))));
    return List.of(Domain.zeroDivisor(call), infiniteDividend);
  }

  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    FloatImage image = new FloatImage(type);
    for (Span dividend : Span.of(operands.get(0))) {
      for (Span divisor : Span.of(operands.get(1).withoutZero())) {
        List<Span> both = List.of(dividend, divisor);
        double size = dividend.abs().high;
        if (!dividend.isFinite()
            || !divisor.isFinite()
            || size < divisor.abs().low
            || (dividend.isPoint() && divisor.isPoint())) {
          image.add(both, dividend.low % divisor.low, dividend.high % divisor.low);
        } else {
          image.add(
              both,
              0,
              Math.copySign(Math.min(size, Math.nextDown(divisor.abs().high)), dividend.low));
        }
      }
    }
    return image.values();
  }

  @Override
  public List<ValueSet> refine(ValueSet result, List<ValueSet> operands) {
    return List.of(operands.get(0), operands.get(1).withoutZero());
  }

  @Override
  public Symbolic encode(Site site) {
    Term dividend = site.value(0);
    Term divisor = site.value(1);
    Term rest = site.formula().apply("remainder", TermSort.REAL, dividend, divisor);
    Term size = dividend.ge(0).ite(rest, rest.negate());
    Term isRest =
        dividend
            .abs()
            .lt(divisor.abs())
            .ite(rest.eq(dividend), size.ge(0).and(size.lt(divisor.abs())));
    site.formula().axiom(divisor.eq(0).or(isRest));
    return site.result(Floats.isNaN(dividend).or(Floats.isNaN(divisor)).ite(TypeTerms.NAN, rest));
  }
}
