package dev.surety.dsl;

import dev.surety.sql.bind.Syntax;
import dev.surety.sql.bind.Syntaxes;
import java.util.List;

/** Division of integers. On other types DuckDB's {@code //} does not round, so they are refused. */
final class Division {
  private Division() {}

  static Syntax truncated(Syntax dividend, Syntax divisor) {
    return Syntaxes.whole(Syntaxes.arithmetic(dividend, "//", divisor), "truncDiv", false);
  }

  static Syntax floored(Syntax dividend, Syntax divisor) {
    Syntax quotient = Syntaxes.arithmetic(dividend, "//", divisor);
    Syntax below = Syntaxes.arithmetic(quotient, "-", Arguments.value(1));
    return choose(dividend, divisor, below, Syntaxes.whole(quotient, "floorDiv", true));
  }

  static Syntax flooredRemainder(Syntax dividend, Syntax divisor) {
    Syntax remainder = Syntaxes.arithmetic(dividend, "%", divisor);
    Syntax shifted = Syntaxes.arithmetic(remainder, "+", divisor);
    return choose(dividend, divisor, shifted, Syntaxes.whole(remainder, "floorMod", true));
  }

  /** Flooring and truncating differ only where the quotient is negative and not whole. */
  private static Syntax choose(Syntax dividend, Syntax divisor, Syntax differing, Syntax same) {
    Syntax zero = Arguments.value(0);
    Syntax inexact = Syntaxes.compare(Syntaxes.arithmetic(dividend, "%", divisor), "<>", zero);
    Syntax negative =
        Syntaxes.compare(
            Syntaxes.compare(dividend, "<", zero), "<>", Syntaxes.compare(divisor, "<", zero));
    return Syntaxes.caseWhen(List.of(Syntaxes.and(List.of(inexact, negative)), differing), same);
  }
}
