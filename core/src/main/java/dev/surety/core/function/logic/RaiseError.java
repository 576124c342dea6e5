package dev.surety.core.function.logic;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Fault;
import dev.surety.core.function.Rule;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Exprs;
import dev.surety.core.smt.Term;
import dev.surety.core.value.ValueSet;
import java.util.List;
import java.util.Optional;

/** {@code error(message)}, which raises unless its message is NULL. */
final class RaiseError implements Rule {
  private final Call call;

  RaiseError(Call call) {
    this.call = call;
  }

  @Override
  public List<Fault> faults() {
    return List.of(
        new Fault(
            FaultKind.INVALID_ARGUMENT,
            false,
            operands -> true,
            site -> Term.TRUE,
            () -> Optional.of(Exprs.isNotNull(call.operand(0)))));
  }

  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    return ValueSet.none(call.type());
  }
}
