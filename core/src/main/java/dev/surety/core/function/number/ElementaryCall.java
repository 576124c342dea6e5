package dev.surety.core.function.number;

import static dev.surety.core.value.ValueSet.Special.NAN;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Fault;
import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Range;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TypeTerms;
import dev.surety.core.value.ValueSet;
import java.util.List;

/** A call of an {@link Elementary} function. */
final class ElementaryCall implements Rule {
  private final Call call;
  private final Elementary function;

  ElementaryCall(Call call, Elementary function) {
    this.call = call;
    this.function = function;
  }

  @Override
  public List<Fault> faults() {
    FaultKind kind = function.overflows() ? FaultKind.OVERFLOW : FaultKind.INVALID_ARGUMENT;
    return function.domain().faults(kind, function.failsSilently(), call);
  }

  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    return function.image(operands.get(0));
  }

  @Override
  public List<ValueSet> refine(ValueSet result, List<ValueSet> operands) {
    return List.of(function.domain().allowed().with(NAN, result.mayBe(NAN)));
  }

  @Override
  public Symbolic encode(Site site) {
    Term operand = site.value(0);
    if (function == Elementary.SQRT) {
      return site.bounded(
          site.result(operand.lt(TypeTerms.INFINITY).ite(squareRoot(site), operand)));
    }
    // The sign of a zero operand changes at most that of a zero result.
    Symbolic result =
        TypeTerms.unknown(site.formula(), function, call.name(), site.likely(), List.of(operand));
    for (ValueSet part : Floats.parts(site.operand(0).likely())) {
      site.bound(result, List.of(part));
    }
    return site.bounded(result);
  }

  private static Term squareRoot(Site site) {
    Formula formula = site.formula();
    Term square = site.value(0);
    Range hint = site.likely().range();
    Term root = formula.apply("root", TermSort.REAL, square);
    formula.axiom(
        root.ge(0)
            .and(square.lt(0).or(Products.of(formula).times(root, hint, root, hint).eq(square))));
    Term result = Rounding.of(formula).round(Type.DOUBLE, root, hint);
    Rounding.of(formula).anchor(result, square);
    // No root of a double is small enough to underflow.
    formula.axiom(square.gt(0).implies(result.gt(0)));
    return result;
  }
}
