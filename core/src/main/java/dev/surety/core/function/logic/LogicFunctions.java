package dev.surety.core.function.logic;

import dev.surety.core.function.Family;
import dev.surety.core.function.Rule;
import dev.surety.core.plan.Call;
import javax.annotation.Nullable;

/** Comparisons, connectives and the functions that choose among their operands. */
public final class LogicFunctions implements Family {
  @Nullable
  @Override
  public Rule rule(Call call) {
    return null;
  }
}
