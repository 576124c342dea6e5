package dev.surety.core.function.number;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Fault;
import dev.surety.core.function.Rule;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** A pure function that is known only by its transfer rule and its faults. */
final class Opaque implements Rule {
  private final Function<List<ValueSet>, ValueSet> transfer;
  private final List<Fault> faults;

  Opaque(Function<List<ValueSet>, ValueSet> transfer, Fault... faults) {
    this.transfer = transfer;
    this.faults = List.of(faults);
  }

  /**
   * A fault of a call, of which the solver knows only that it depends on the operands' values, and
   * that it does not occur within their hints if it is not possible on those.
   */
  static Fault fault(
      Call call,
      FaultKind kind,
      boolean silent,
      Predicate<List<ValueSet>> possible,
      Supplier<Expr> condition) {
    return new Fault(
        kind,
        silent,
        possible,
        site -> {
          Object key = List.of(call.name(), call.type(), kind, silent);
          Term raised =
              site.formula()
                  .apply(
                      key,
                      kind.label(),
                      TermSort.BOOL,
                      Lists.map(site.operands(), Symbolic::value));
          List<ValueSet> hints =
              Lists.map(site.operands(), operand -> operand.likely().withNull(false));
          if (hints.stream().noneMatch(ValueSet::isEmpty) && !possible.test(hints)) {
            site.formula().axiom(site.operandsIn(hints).implies(raised.not()));
          }
          return raised;
        },
        () -> Optional.of(condition.get()));
  }

  @Override
  public List<Fault> faults() {
    return faults;
  }

  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    return transfer.apply(operands);
  }
}
