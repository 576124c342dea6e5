package dev.surety.core.function.nested;

import dev.surety.core.function.Family;
import dev.surety.core.function.Rule;
import dev.surety.core.plan.Call;
import javax.annotation.Nullable;

/** Lists, structs and JSON, as opaque values. */
public final class NestedFunctions implements Family {
  @Nullable
  @Override
  public Rule rule(Call call) {
    return null;
  }
}
