package dev.surety.sql.bind;

import dev.surety.core.plan.Expr;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * One binding of a {@link Relation}. A trial binds only its last step, over what the earlier trials
 * made. The final one binds all steps anew, so that the plan shares no node with another.
 */
final class Assembly {
  private final Session session;
  private final Context root;
  private final boolean isFinal;
  private final List<Object> origins = new ArrayList<>();
  private final Map<Relation, Integer> uses = new HashMap<>();
  private final Map<Relation, SharedRows> shared = new HashMap<>();

  /** The steps that carry an order up to the result. A CTE would lose it. */
  private final Set<Relation> ordering = new HashSet<>();

  private int counted;

  private Assembly(Session session, boolean isFinal) {
    this.session = session;
    this.root = Context.root(session, Survey.of(Node.of(Expr.NOWHERE)));
    this.isFinal = isFinal;
  }

  /** Checks a step whose inputs are checked. */
  static Trial trial(Step step, Session session) {
    Assembly assembly = new Assembly(session, false);
    return assembly.locating(() -> new Trial(step.bind(assembly, assembly.root), assembly.root));
  }

  static BuiltPlan plan(Relation relation, Session session) {
    Assembly assembly = new Assembly(session, true);
    return assembly.locating(() -> assembly.plan(relation));
  }

  private BuiltPlan plan(Relation relation) {
    position(relation.step().origin());
    count(relation);
    for (Relation each = relation; each.isOrdered(); each = each.step().inputs().get(0)) {
      ordering.add(each);
    }
    Rel plan = rows(relation, root);
    if (session.readsCollated()) {
      Collations.requirePassThrough(plan);
    }
    return new BuiltPlan(plan, origins);
  }

  private <T> T locating(Supplier<T> work) {
    try {
      return work.get();
    } catch (PlanException e) {
      throw new BuildException(e, origins.get(Math.max(0, e.position())));
    }
  }

  private void count(Relation relation) {
    if (++counted > Limits.STEPS) {
      throw Limits.tooManyParts(Expr.NOWHERE);
    }
    if (uses.merge(relation, 1, Integer::sum) == 1 || !relation.isShareable()) {
      relation.step().reads().forEach(this::count);
    }
  }

  boolean isFinal() {
    return isFinal;
  }

  Type inZone(Type type) {
    return session.typer.inZone(type);
  }

  /** A new position, which stands for a place in a program. */
  int position(Object origin) {
    origins.add(origin);
    return origins.size() - 1;
  }

  /** A relation's rows and names, in columns that no other reader has. */
  From read(Relation relation, Context context) {
    if (!isFinal) {
      return relation.isCorrelated() && context.outer != null
          ? relation.step().bind(this, context)
          : relation.trial().rows().read(session);
    }
    if (uses.getOrDefault(relation, 0) < 2
        || !relation.isShareable()
        || ordering.remove(relation)) {
      return relation.step().bind(this, context);
    }
    SharedRows rows = shared.get(relation);
    if (rows == null) {
      rows = new SharedRows(relation.step().bind(this, root), session);
      shared.put(relation, rows);
    }
    return rows.read(session);
  }

  /** A plan of just a relation's columns. */
  Rel rows(Relation relation, Context context) {
    return Projections.all(read(relation, context), context);
  }

  /** The node of a query that {@link QueryBinder} hands back to {@link #rows}. */
  Node query(Relation relation, int position) {
    return Node.of(position, "type", Nodes.RELATION, "assembly", this, "relation", relation)
        .with("select_list", List.of(Node.of(position)));
  }
}
