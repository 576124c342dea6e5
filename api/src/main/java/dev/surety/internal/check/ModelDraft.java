package dev.surety.internal.check;

import dev.surety.core.contract.Clause;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.internal.project.Contract;
import dev.surety.internal.project.ModelSpec;
import dev.surety.internal.project.Settings;
import dev.surety.internal.project.SinkSpec;
import dev.surety.internal.text.Diagnostics;
import dev.surety.internal.text.Snippet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import javax.annotation.Nullable;

/** A model while it is being bound. */
final class ModelDraft extends Draft {
  /** The name of its table, which for a transform need not be the name that its clauses use. */
  final String label;

  final Contract contract;
  @Nullable final SinkSpec sink;
  final Map<Table, List<Clause>> requires = new LinkedHashMap<>();
  final List<Clause> ensures = new ArrayList<>();
  final Map<Clause, Snippet> written = new HashMap<>();
  private final Set<Draft> inputs = new LinkedHashSet<>();

  /** Gives its SQL, if it is written in SQL. */
  @Nullable Supplier<Snippet> query;

  @Nullable Snippet sql;
  @Nullable Rel plan;

  ModelDraft(ModelSpec spec) {
    this(spec.name(), spec.name().text(), spec.contract(), spec.sink());
    this.query = spec::readSql;
  }

  ModelDraft(Snippet name, String label, Contract contract, @Nullable SinkSpec sink) {
    super(name);
    this.label = label;
    this.contract = contract;
    this.sink = sink;
  }

  /** Takes a plan as its own, unless it is to be read under semantics that are not supported. */
  void define(Rel rows) {
    table = new Table(label, rows.columns());
    String semantics = contract.settings().semantics();
    if (semantics.equals(Settings.REFERENCE)) {
      plan = rows;
    } else {
      errors.add(Diagnostics.unsupported("semantics: " + semantics, name.location()));
    }
  }

  @Override
  Set<Draft> inputs() {
    return inputs;
  }
}
