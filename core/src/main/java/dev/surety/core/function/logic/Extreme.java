package dev.surety.core.function.logic;

import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.function.number.Rounding;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.util.List;

/** GREATEST and LEAST, which pass over NULL operands. */
enum Extreme implements Rule {
  GREATEST,
  LEAST;

  @Override
  public Nulls nulls() {
    return Nulls.CUSTOM;
  }

  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    ValueSet result = operands.get(0);
    for (ValueSet operand : operands.subList(1, operands.size())) {
      result =
          winners(result, operand)
              .union(winners(operand, result))
              .withNull(result.mayBeNull() && operand.mayBeNull());
    }
    return result;
  }

  @Override
  public List<ValueSet> refine(ValueSet result, List<ValueSet> operands) {
    ValueSet limits = result.withNull(false);
    return Lists.map(
        operands,
        operand ->
            (this == GREATEST
                    ? Order.below(operand.withNull(false), limits, true)
                    : Order.above(operand.withNull(false), limits, true))
                .withNull(true));
  }

  @Override
  public Symbolic encode(Site site) {
    List<Symbolic> operands = site.operands();
    if (site.likely().type().is(Type.Kind.OTHER)) {
      // Such a type may be ordered here otherwise than in a comparison, as collated text is.
      return site.result(Term.all(Lists.map(operands, Symbolic::isNull)), site.opaque().value());
    }
    Symbolic result = operands.get(0);
    for (Symbolic operand : operands.subList(1, operands.size())) {
      Rounding.compare(site.formula(), result, operand);
      Term beats =
          this == GREATEST
              ? operand.value().gt(result.value())
              : operand.value().lt(result.value());
      Term wins = operand.isPresent().and(result.isNull().or(beats));
      result =
          site.result(
              result.isNull().and(operand.isNull()), wins.ite(operand.value(), result.value()));
    }
    return result;
  }

  /** The values of {@code set} that some value of {@code rivals} does not beat. */
  private ValueSet winners(ValueSet set, ValueSet rivals) {
    ValueSet values = set.withNull(false);
    if (rivals.mayBeNull()) {
      return values;
    }
    return this == GREATEST ? Order.above(values, rivals, true) : Order.below(values, rivals, true);
  }
}
