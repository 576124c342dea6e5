package dev.surety.core.function.text;

import dev.surety.core.function.Entry;
import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Call;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TextTheory;
import java.util.List;

/** Hash functions. Distinct operands are taken to have distinct hashes, and the report says so. */
final class Digests {
  private static final CharClass HEX = CharClass.DIGIT.or(CharClass.range('a', 'f'));

  private Digests() {}

  /** A hash that is written in a number of hexadecimal digits. */
  static Rule hexadecimal(Call call, int digits) {
    return collisionFree(call)
        .giving(Texts.ofLength(digits, digits))
        .encoded(
            site -> {
              Symbolic hash = inverted(site, call);
              TextTheory texts = Texts.theory(site);
              site.formula().axiom(texts.length(hash.value()).eq(digits));
              texts
                  .characters()
                  .define(hash.value(), () -> Rewrites.allOf(texts, hash.value(), HEX));
              return hash;
            });
  }

  /** A hash that is a number of 128 bits. */
  static Rule numeric(Call call) {
    return collisionFree(call).encoded(site -> inverted(site, call));
  }

  private static Entry collisionFree(Call call) {
    return Entry.strict()
        .injective()
        .assuming(call.name() + "() gives different values for different inputs");
  }

  private static Symbolic inverted(Site site, Call call) {
    Symbolic hash = site.opaque();
    List<Object> key = List.of("unhash", call.name(), call.operand(0).type());
    site.formula()
        .axiom(
            site.value(0)
                .eq(site.formula().apply(key, "unhash", TermSort.REAL, List.of(hash.value()))));
    return hash;
  }
}
