package dev.surety.internal.check;

import dev.surety.core.plan.Table;
import dev.surety.internal.text.Snippet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** A table that is already checked, under the name by which a new step knows it. */
final class GivenDraft extends Draft {
  private final Supplier<List<GivenDraft>> inputs;

  GivenDraft(String name, Table table, Supplier<List<GivenDraft>> inputs) {
    super(Snippet.inCode(name, name));
    this.table = table;
    this.inputs = inputs;
  }

  @Override
  Set<Draft> inputs() {
    return new LinkedHashSet<>(inputs.get());
  }
}
