package dev.surety.core.witness;

import dev.surety.core.function.Catalogue;
import dev.surety.core.function.Determinism;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Subquery;
import dev.surety.core.plan.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The lowest relation that has the very rows of another, under only projections and windows. */
final class SameRows {
  private final Relation relation;
  private final List<Project> projections;

  private SameRows(Relation relation, List<Project> projections) {
    this.relation = relation;
    this.projections = projections;
  }

  static SameRows under(Relation top) {
    List<Project> projections = new ArrayList<>();
    Relation relation = top;
    while (relation instanceof Derived
        && (relation.place.node instanceof Project || relation.place.node instanceof Window)) {
      if (relation.place.node instanceof Project) {
        projections.add((Project) relation.place.node);
      }
      relation = ((Derived) relation).input;
    }
    return new SameRows(relation, projections);
  }

  Relation relation() {
    return relation;
  }

  /** An expression over the top relation, with each renamed column by its lowest name. */
  Expr rename(Expr expr) {
    Expr renamed = expr;
    for (Project projection : projections) {
      Map<Column, Expr> renames = new HashMap<>();
      Lists.filter(projection.assignments(), each -> each.value() instanceof Column)
          .forEach(each -> renames.put(each.column(), each.value()));
      renamed = Plans.substitute(renamed, renames);
    }
    return renamed;
  }

  /** Whether two copies of an expression surely have one value on a row. */
  static boolean isRepeatable(Expr expr) {
    return !(expr instanceof Subquery)
        && Catalogue.determinism(expr) != Determinism.VOLATILE
        && expr.operands().stream().allMatch(SameRows::isRepeatable);
  }
}
