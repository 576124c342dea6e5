package dev.surety.core.function.text;

import dev.surety.core.function.Family;
import dev.surety.core.function.Rule;
import dev.surety.core.plan.Call;
import javax.annotation.Nullable;

/** Functions of text, and casts to and from it. */
public final class TextFunctions implements Family {
  @Nullable
  @Override
  public Rule rule(Call call) {
    return null;
  }
}
