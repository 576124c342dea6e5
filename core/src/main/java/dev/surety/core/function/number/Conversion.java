package dev.surety.core.function.number;

import dev.surety.core.function.Site;
import dev.surety.core.smt.Term;
import dev.surety.core.value.ValueSet;
import javax.annotation.Nullable;

/** How the values of one type become those of another, apart from what a failure does. */
interface Conversion {
  /** The operands on which it succeeds. */
  Domain domain();

  /** The operands for which DuckDB gives a value, if some lie outside the domain; else null. */
  @Nullable
  default Domain accepted() {
    return null;
  }

  /** The results of operands in the domain. */
  ValueSet image(ValueSet operand);

  /** The operands, of those given, that may have a result in the set. */
  ValueSet preimage(ValueSet result, ValueSet operand);

  /** The result for an operand in the domain. */
  Term encode(Site site);

  /** Whether no two of these operands, all in the domain, give equal results. */
  boolean isInjective(ValueSet operand);
}
