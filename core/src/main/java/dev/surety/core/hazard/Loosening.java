package dev.surety.core.hazard;

import dev.surety.core.facts.GroupingSetsExpansion;
import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AsOfJoin;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Cte;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.GroupingSets;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.SetOperation;
import dev.surety.core.plan.Sort;
import dev.surety.core.plan.Type;
import dev.surety.core.plan.Union;
import dev.surety.core.plan.Unnest;
import dev.surety.core.plan.Values;
import dev.surety.core.plan.Window;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The rows that a filter may see. An optimizer merges filters and moves them below joins, so
 * neither a lower filter nor a join guards one: it may meet any values that its columns have before
 * them. A model, a LIMIT and the values of aggregates and windows are not seen through.
 */
final class Loosening {
  private final boolean forReplay;
  private final Map<List<Object>, Cte> ctes = new HashMap<>();

  /**
   * For a replay the result is a plan that can run; for a proof it may hold more rows than any
   * does.
   */
  Loosening(boolean forReplay) {
    this.forReplay = forReplay;
  }

  /** A condition of which nothing is known: an unknown function, so a new value at each call. */
  static Expr arbitrary() {
    return Call.of("arbitrary_condition", Type.BOOLEAN);
  }

  /** A plan with at least those of the node's columns that are {@code wanted}. */
  Rel of(Rel node, Collection<Column> wanted) {
    Set<Column> needed =
        new LinkedHashSet<>(Lists.filter(node.columns(), new HashSet<>(wanted)::contains));
    if (needed.isEmpty()) {
      return Values.oneRow();
    }
    if (node instanceof Filter
        || (node instanceof Sort && !((Sort) node).cuts())
        || (node instanceof Window || node instanceof Unnest) && isOfInput(node, needed)) {
      return of(node.inputs().get(0), needed);
    }
    if (node instanceof Project) {
      return computed(((Project) node).input(), ((Project) node).assignments(), needed);
    }
    if (node instanceof Aggregate
        && Lists.map(((Aggregate) node).keys(), Assignment::column).containsAll(needed)) {
      return computed(((Aggregate) node).input(), ((Aggregate) node).keys(), needed);
    }
    if (node instanceof GroupingSets) {
      return of(GroupingSetsExpansion.expand((GroupingSets) node), needed);
    }
    if (node instanceof Join) {
      Join join = (Join) node;
      return joined(
          join.kind().keepsRight() ? join.kind() : Join.Kind.INNER,
          join.left(),
          join.right(),
          needed);
    }
    if (node instanceof AsOfJoin) {
      AsOfJoin join = (AsOfJoin) node;
      return joined(
          join.outer() ? Join.Kind.LEFT : Join.Kind.INNER, join.left(), join.right(), needed);
    }
    if (node instanceof Union || node instanceof SetOperation) {
      return new Union(
          List.copyOf(needed),
          Lists.map(node.inputs(), branch -> byPosition(branch, node.columns(), needed)));
    }
    return node instanceof CteScan ? shared((CteScan) node, needed) : node;
  }

  private static boolean isOfInput(Rel node, Set<Column> needed) {
    return new HashSet<>(node.inputs().get(0).columns()).containsAll(needed);
  }

  private Rel computed(Rel input, List<Assignment> assignments, Set<Column> needed) {
    List<Assignment> kept = Lists.filter(assignments, each -> needed.contains(each.column()));
    return new Project(of(input, Lists.flatMap(kept, each -> Plans.columnsOf(each.value()))), kept);
  }

  private Rel joined(Join.Kind kind, Rel leftNode, Rel rightNode, Set<Column> needed) {
    Rel right = of(rightNode, needed);
    Rel left = of(leftNode, Lists.concat(needed, Plans.outerColumns(right)));
    boolean padsLeft = kind == Join.Kind.FULL && !left.columns().isEmpty();
    boolean padsRight = kind != Join.Kind.INNER && !right.columns().isEmpty();
    if (!forReplay && (padsLeft || padsRight)) {
      return Join.of(kind, left, right, arbitrary());
    }
    if (left.columns().isEmpty() || right.columns().isEmpty()) {
      return right.columns().isEmpty() ? left : right;
    }
    return Join.of(Join.Kind.INNER, left, right, Literal.TRUE);
  }

  /** The columns of a plan that stand where the needed ones stand among {@code names}. */
  private Rel byPosition(Rel plan, List<Column> names, Set<Column> needed) {
    Map<Column, Column> own = Plans.pair(names, plan.columns());
    List<Column> columns = Lists.map(needed, name -> Objects.requireNonNull(own.get(name)));
    return new Project(
        of(plan, columns), Lists.map(columns, column -> new Assignment(column.fresh(), column)));
  }

  private Rel shared(CteScan scan, Set<Column> needed) {
    List<Object> key = List.of(scan.cte(), Lists.map(needed, scan.columns()::indexOf));
    Cte loose = ctes.get(key);
    if (loose == null) {
      loose = new Cte(scan.cte().name(), byPosition(scan.cte().plan(), scan.columns(), needed));
      ctes.put(key, loose);
    }
    return new CteScan(loose, List.copyOf(needed));
  }
}
