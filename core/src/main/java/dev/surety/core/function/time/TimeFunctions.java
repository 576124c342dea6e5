package dev.surety.core.function.time;

import dev.surety.core.function.Family;
import dev.surety.core.function.Rule;
import dev.surety.core.plan.Call;
import javax.annotation.Nullable;

/** Functions of dates, timestamps and intervals, and casts among them. */
public final class TimeFunctions implements Family {
  @Nullable
  @Override
  public Rule rule(Call call) {
    return null;
  }
}
