package dev.surety.internal.check;

import dev.surety.core.contract.Clause;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.internal.project.ModelSpec;
import dev.surety.internal.text.Snippet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.Nullable;

/** A model while it is being bound. */
final class ModelDraft extends Draft {
  final ModelSpec spec;
  final Map<Table, List<Clause>> requires = new LinkedHashMap<>();
  final List<Clause> ensures = new ArrayList<>();
  final Map<Clause, Snippet> written = new HashMap<>();
  private final Set<Draft> inputs = new LinkedHashSet<>();

  @Nullable Snippet sql;
  @Nullable Rel plan;

  ModelDraft(ModelSpec spec) {
    super(spec.name());
    this.spec = spec;
  }

  @Override
  Set<Draft> inputs() {
    return inputs;
  }
}
