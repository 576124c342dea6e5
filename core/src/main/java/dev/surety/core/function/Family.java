package dev.surety.core.function;

import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import javax.annotation.Nullable;

/** The rules of a group of functions. */
public interface Family {
  /** The rule of a call, or null if this family has none for its name and types. */
  @Nullable
  Rule rule(Call call);

  /** The rule of a cast, or null if this family has none for its types. */
  @Nullable
  default Rule rule(Cast cast) {
    return null;
  }
}
