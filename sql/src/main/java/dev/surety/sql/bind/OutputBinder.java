package dev.surety.sql.bind;

import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Unnest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.annotation.Nullable;

/**
 * Binds the items of a SELECT. An item that others name by its alias is computed once, in a
 * projection below theirs.
 */
final class OutputBinder extends GroupedBinder {
  private final Windows windows;
  private final List<Assignment> unnested = new ArrayList<>();
  private final List<Term> terms = new ArrayList<>();
  private final List<Integer> levels = new ArrayList<>();
  private final List<List<Assignment>> layers = new ArrayList<>();
  private final Set<Integer> stacked = new HashSet<>();
  private int level;

  OutputBinder(Groups groups, Windows windows) {
    super(groups, windows, "SELECT");
    this.windows = windows;
  }

  void bindItems() {
    for (int place = 0; place < list.size(); place++) {
      level = 0;
      int ungrouped = groups.ungroupedCount();
      int computed = groups.aggregateUses() + windows.uses() + unnested.size();
      Term term = bind(list.item(place));
      if (groups.isByAll() && place < list.width() && groups.ungroupedCount() > ungrouped) {
        if (groups.aggregateUses() + windows.uses() + unnested.size() > computed) {
          throw Errors.invalid(
              "GROUP BY ALL cannot group by an item that has an aggregate, a window or UNNEST",
              list.item(place));
        }
        term = groups.addKeyOfAll(list.name(place), term, ungrouped);
      }
      terms.add(term);
      levels.add(level);
    }
  }

  @Override
  @Nullable
  Term alias(Node name) {
    Optional<Integer> found = list.aliased(name);
    if (found.isEmpty()) {
      return null;
    }
    int place = found.get();
    if (place >= terms.size()) {
      throw Errors.invalid(Nodes.lastName(name) + " is used before the SELECT defines it", name);
    }
    Term term = terms.get(place);
    requireStable(term, name);
    if (!Plans.subqueries(term.expr()).isEmpty()) {
      throw Errors.invalid(
          Nodes.lastName(name) + " has a subquery, so its alias cannot be used here", name);
    }
    if (groups.isByAll()) {
      return super.alias(name);
    }
    // A constant stays one, since some functions take nothing else.
    if (!(term.expr() instanceof Column) && Constants.sql(term).isEmpty()) {
      stack(place, name);
    }
    level = Math.max(level, levels.get(place) + (stacked.contains(place) ? 1 : 0));
    return terms.get(place);
  }

  private void stack(int place, Node name) {
    int own = levels.get(place);
    if (own >= Limits.NESTING) {
      throw Limits.tooDeep(name.position());
    }
    if (own == layers.size()) {
      layers.add(new ArrayList<>());
    }
    Assignment assignment = session.assign(list.name(place), terms.get(place));
    layers.get(own).add(assignment);
    terms.set(place, session.term(assignment.column()));
    stacked.add(place);
  }

  @Override
  Term unnest(Node call) {
    ExprBinder inner = new GroupedBinder(groups, windows, "UNNEST");
    Assignment elements = TableFunctions.elements(call, inner.bindAll(call.children()), typer);
    unnested.add(elements);
    return Term.of(elements.column());
  }

  /** All items, over the rows that are left after QUALIFY. */
  Rel project(Rel input) {
    Rel plan = unnested.isEmpty() ? input : new Unnest(input, unnested);
    for (List<Assignment> layer : layers) {
      plan = new Project(plan, Lists.concat(Lists.map(plan.columns(), Assignment::keep), layer));
    }
    List<Assignment> items = new ArrayList<>();
    for (Term term : terms) {
      items.add(session.assign(list.name(items.size()), term));
    }
    return new Project(plan, items);
  }
}
