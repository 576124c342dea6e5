package dev.surety.sql.write;

import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.GroupingSets;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Sort;
import dev.surety.core.plan.SortKey;
import dev.surety.core.plan.Subquery;
import dev.surety.core.plan.Values;
import dev.surety.core.plan.Window;
import dev.surety.core.plan.WindowCall;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Replaces one node that SQL cannot say as it stands by equal nodes that it can. */
final class Normalizer {
  private final Rel input;
  private final Set<Column> own;
  private final List<Assignment> computed = new ArrayList<>();

  private Normalizer(Rel input) {
    this.input = input;
    this.own = new HashSet<>(input.columns());
  }

  /** The node itself, or a replacement that has at least its columns. */
  static Rel normalize(Rel node) {
    if (node instanceof Join) {
      return join((Join) node);
    }
    if (node instanceof Aggregate) {
      return new Normalizer(node.inputs().get(0)).aggregate((Aggregate) node);
    }
    if (node instanceof GroupingSets) {
      return new Normalizer(node.inputs().get(0)).groupingSets((GroupingSets) node);
    }
    if (node instanceof Window) {
      return new Normalizer(node.inputs().get(0)).window((Window) node);
    }
    return node instanceof Sort ? new Normalizer(node.inputs().get(0)).sort((Sort) node) : node;
  }

  /** Only an inner join can be lateral or correlated, or have any subquery in its condition. */
  private static Rel join(Join join) {
    if (join.kind() == Join.Kind.INNER || join.kind() == Join.Kind.FULL) {
      return join;
    }
    boolean correlated = !join.kind().keepsRight() && !Plans.outerColumns(join).isEmpty();
    if (!(correlated || Definition.isLateral(join) || asksAboutBothSides(join))) {
      return join;
    }
    Rel matches = Filter.of(join.right(), join.condition());
    if (join.kind() == Join.Kind.LEFT) {
      return Join.of(Join.Kind.LEFT, join.left(), matches, Literal.TRUE);
    }
    Expr exists = Subquery.exists(matches);
    return new Filter(join.left(), join.kind() == Join.Kind.SEMI ? exists : Exprs.not(exists));
  }

  private static boolean asksAboutBothSides(Join join) {
    return Exprs.conjuncts(join.condition()).stream()
        .filter(part -> !Plans.subqueries(part).isEmpty())
        .anyMatch(part -> !Collections.disjoint(Plans.columnsOf(part), join.left().columns()));
  }

  /** SQL finds a key again by its text, and reads a constant key as a position. */
  private Rel aggregate(Aggregate node) {
    List<Assignment> keys =
        Lists.map(node.keys(), key -> key.map(value -> isStable(value) ? value : compute(value)));
    List<AggregateCall> calls = Lists.map(node.aggregates(), call -> call.map(this::localize));
    return computed.isEmpty() ? node : new Aggregate(extended(), keys, calls);
  }

  /** Each key is a column of its own, since one key's text can be NULL where another's is not. */
  private Rel groupingSets(GroupingSets node) {
    if (node.keys().isEmpty()) {
      // DuckDB takes several empty sets for one.
      Rel once = new Aggregate(input, List.of(), node.aggregates());
      Rel copies = new Values(List.of(), Collections.nCopies(node.sets().size(), List.of()));
      return Join.of(Join.Kind.INNER, once, copies, Literal.TRUE);
    }
    Set<Expr> used = new HashSet<>();
    UnaryOperator<Expr> column =
        value -> own.contains(value) && used.add(value) ? value : compute(value);
    List<Assignment> keys = Lists.map(node.keys(), key -> key.map(column));
    List<AggregateCall> calls = Lists.map(node.aggregates(), call -> call.map(this::localize));
    return computed.isEmpty()
        ? node
        : new GroupingSets(extended(), keys, node.sets(), calls, node.groupings());
  }

  /** The keys are repeated in each call, and must be the same in all. */
  private Rel window(Window node) {
    UnaryOperator<Expr> key = value -> isStable(value) ? value : compute(value);
    List<Expr> partition = Lists.map(node.partition(), key);
    List<SortKey> order = Lists.map(node.order(), each -> each.map(key));
    List<WindowCall> calls = Lists.map(node.calls(), call -> call.map(this::localize));
    return computed.isEmpty() ? node : new Window(extended(), partition, order, calls);
  }

  /** A constant orders nothing, and a key may be repeated by the SELECT around this one. */
  private Rel sort(Sort node) {
    List<SortKey> order =
        Lists.map(
            Lists.filter(node.order(), key -> !(key.value() instanceof Literal)),
            key -> key.map(value -> isStable(value) ? value : compute(value)));
    return new Sort(extended(), order, node.offset(), node.limit(), node.position());
  }

  private boolean isStable(Expr value) {
    return !Hazards.isConstant(value)
        && !Hazards.isUnstable(value)
        && own.containsAll(Plans.columnsOf(value));
  }

  /** SQL gives an aggregate of outer columns to the outer query. */
  private Expr localize(Expr argument) {
    return own.containsAll(Plans.columnsOf(argument)) ? argument : compute(argument);
  }

  private Expr compute(Expr value) {
    Assignment assignment = Assignment.named(Blocks.ADDED_COLUMN, value);
    computed.add(assignment);
    return assignment.column();
  }

  private Rel extended() {
    return computed.isEmpty()
        ? input
        : new Project(input, Lists.concat(Lists.map(input.columns(), Assignment::keep), computed));
  }
}
