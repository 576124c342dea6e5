package dev.surety.core.function.number;

import dev.surety.core.function.Family;
import dev.surety.core.function.Rule;
import dev.surety.core.plan.Call;
import javax.annotation.Nullable;

/** Arithmetic, and casts among numbers. */
public final class NumberFunctions implements Family {
  @Nullable
  @Override
  public Rule rule(Call call) {
    return null;
  }
}
