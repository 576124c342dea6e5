package dev.surety.internal.check;

import dev.surety.core.contract.Clause;
import dev.surety.internal.project.ClauseSpec;
import dev.surety.internal.project.SourceSpec;
import dev.surety.internal.text.Snippet;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.annotation.Nullable;

/** A source while it is being bound. */
final class SourceDraft extends Draft {
  /** Its entry in the project file, unless only the schema file declares it. */
  @Nullable SourceSpec spec;

  /** Its unbound clauses, from the schema file and from its entry. */
  final List<ClauseSpec> written = new ArrayList<>();

  final List<Clause> requires = new ArrayList<>();

  SourceDraft(Snippet name) {
    super(name);
  }

  @Override
  Set<Draft> inputs() {
    return Set.of();
  }
}
