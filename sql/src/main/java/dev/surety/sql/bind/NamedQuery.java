package dev.surety.sql.bind;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Cte;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.WorkingScan;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.annotation.Nullable;

/** A CTE in scope, or the working table of a recursion. It is bound when it is first read. */
final class NamedQuery {
  private final String name;
  private final Context context;
  @Nullable private final Node cte;
  @Nullable private final Table working;
  @Nullable private Cte shared;
  private boolean read;

  private NamedQuery(String name, Context context, @Nullable Node cte, @Nullable Table working) {
    this.name = name;
    this.context = context;
    this.cte = cte;
    this.working = working;
  }

  static NamedQuery of(Node cte, Context context) {
    return new NamedQuery(cte.text("key"), context, cte, null);
  }

  static NamedQuery working(Table working, Context context) {
    return new NamedQuery(working.name(), context, null, working);
  }

  static Optional<NamedQuery> find(String name, Context context) {
    String folded = Names.fold(name);
    for (NamedQuery each = context.ctes; each != null; each = each.context.ctes) {
      if (Names.fold(each.name).equals(folded)) {
        return Optional.of(each);
      }
    }
    return Optional.empty();
  }

  static List<String> names(Context context) {
    List<String> names = new ArrayList<>();
    for (NamedQuery each = context.ctes; each != null; each = each.context.ctes) {
      names.add(each.name);
    }
    return names;
  }

  boolean isRead() {
    return read;
  }

  /** The names that the WITH gives to its first columns. */
  List<String> aliases() {
    return cte == null ? List.of() : cte.node("value").texts("aliases");
  }

  /** Its rows, in columns that no other reader has. */
  Rel read(Context reader) {
    read = true;
    if (cte == null) {
      Table table = Objects.requireNonNull(working);
      return new WorkingScan(table, Lists.map(table.columns(), Column::fresh));
    }
    if (shared == null) {
      Rel plan = QueryBinder.bind(cte.node("value").node("query").node("node"), context);
      boolean repeated = context.survey.uses(cte) > 1 || (reader.inStep && !context.inStep);
      if (!repeated || dependsOnItsPlace(plan)) {
        return plan;
      }
      shared = new Cte(name, plan);
    }
    Session session = context.session;
    return new CteScan(
        shared,
        Lists.map(
            shared.plan().columns(),
            column -> session.assign(column.name(), session.term(column)).column()));
  }

  private boolean dependsOnItsPlace(Rel plan) {
    return (context.outer != null && !Plans.outerColumns(plan).isEmpty())
        || (context.inStep && Plans.nodes(plan).stream().anyMatch(WorkingScan.class::isInstance));
  }
}
