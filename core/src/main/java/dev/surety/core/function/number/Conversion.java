package dev.surety.core.function.number;

import dev.surety.core.function.Site;
import dev.surety.core.smt.Term;
import dev.surety.core.value.ValueSet;

/** How the values of one type become those of another, apart from what a failure does. */
interface Conversion {
  /** The operands on which it succeeds. */
  Domain domain();

  /** Whether DuckDB gives a value for some operand outside the domain. */
  default boolean failsSilently() {
    return false;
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
