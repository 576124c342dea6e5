package dev.surety.core.contract;

import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;

/** A named plan with its contract. */
public final class Model {
  private final Table table;
  @Nullable private final Rel plan;
  private final List<Table> inputs;
  private final Map<Table, List<Clause>> requires;
  private final List<Clause> ensures;
  private final Policy policy;

  public Model(
      Table table,
      @Nullable Rel plan,
      List<Table> inputs,
      Map<Table, List<Clause>> requires,
      List<Clause> ensures,
      Policy policy) {
    this.table = table;
    this.plan = plan;
    this.inputs = List.copyOf(inputs);
    this.requires = Collections.unmodifiableMap(new LinkedHashMap<>(requires));
    this.ensures = List.copyOf(ensures);
    this.policy = policy;
  }

  /** The result. Its columns are the plan's, and their names differ. */
  public Table table() {
    return table;
  }

  /** Null if the SQL could not be read, which makes the model an opaque table. */
  @Nullable
  public Rel plan() {
    return plan;
  }

  /** The sources and models that it reads directly. */
  public List<Table> inputs() {
    return inputs;
  }

  /** By table: one that it reads, directly or through other models. */
  public Map<Table, List<Clause>> requires() {
    return requires;
  }

  public List<Clause> ensures() {
    return ensures;
  }

  public Policy policy() {
    return policy;
  }
}
