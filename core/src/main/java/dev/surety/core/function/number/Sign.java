package dev.surety.core.function.number;

import static dev.surety.core.value.ValueSet.Special.NAN;
import static dev.surety.core.value.ValueSet.Special.NEGATIVE_INFINITY;
import static dev.surety.core.value.ValueSet.Special.POSITIVE_INFINITY;

import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Range;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TypeTerms;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** {@code sign}: -1, 0 or 1. That of NaN is 0. */
final class Sign implements Rule {
  private final Type type;

  Sign(Call call) {
    this.type = call.type();
  }

  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    List<Literal> signs = new ArrayList<>();
    for (int sign = -1; sign <= 1; sign++) {
      if (!withSign(operands.get(0), sign).isEmpty()) {
        signs.add(Literal.of(type, sign));
      }
    }
    return ValueSet.of(type, signs);
  }

  @Override
  public List<ValueSet> refine(ValueSet result, List<ValueSet> operands) {
    ValueSet narrowed = ValueSet.none(operands.get(0).type());
    for (int sign = -1; sign <= 1; sign++) {
      if (result.contains(Literal.of(type, sign))) {
        narrowed = narrowed.union(withSign(operands.get(0), sign));
      }
    }
    return List.of(narrowed);
  }

  @Override
  public Symbolic encode(Site site) {
    Term value = site.value(0);
    Term isNaN = site.operand(0).type().isFloating() ? value.eq(TypeTerms.NAN) : Term.FALSE;
    return site.result(
        value.lt(0).ite(Term.of(-1), value.eq(0).or(isNaN).ite(Term.of(0), Term.of(1))));
  }

  private static ValueSet withSign(ValueSet set, int sign) {
    BigDecimal limit = sign < 0 ? set.type().min() : set.type().max();
    ValueSet part =
        set.within(Range.spanning(BigDecimal.ZERO, sign == 0 ? BigDecimal.ZERO : limit));
    return (sign == 0 ? part : part.withoutZero())
        .with(NEGATIVE_INFINITY, sign < 0 && set.mayBe(NEGATIVE_INFINITY))
        .with(NAN, sign == 0 && set.mayBe(NAN))
        .with(POSITIVE_INFINITY, sign > 0 && set.mayBe(POSITIVE_INFINITY));
  }
}
