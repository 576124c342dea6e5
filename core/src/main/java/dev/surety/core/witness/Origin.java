package dev.surety.core.witness;

import dev.surety.core.plan.Lists;
import dev.surety.core.smt.Term;
import java.util.List;

/** The row of a table that lies behind another row, where there is one. */
final class Origin {
  final Term present;
  final List<Term> handle;

  Origin(Term present, List<Term> handle) {
    this.present = present;
    this.handle = handle;
  }

  Origin onlyIf(Term condition) {
    return new Origin(present.and(condition), handle);
  }

  /** This origin if the condition holds, else the other. */
  Origin when(Term condition, Origin otherwise) {
    return new Origin(
        condition.ite(present, otherwise.present),
        Lists.zip(handle, otherwise.handle, condition::ite));
  }
}
