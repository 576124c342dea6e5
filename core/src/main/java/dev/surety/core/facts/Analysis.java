package dev.surety.core.facts;

import dev.surety.core.function.nested.Elements;
import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AsOfJoin;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.GroupingSets;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Recursion;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Sample;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Series;
import dev.surety.core.plan.SetOperation;
import dev.surety.core.plan.Sort;
import dev.surety.core.plan.Union;
import dev.surety.core.plan.Unnest;
import dev.surety.core.plan.Values;
import dev.surety.core.plan.Window;
import dev.surety.core.plan.WorkingScan;
import dev.surety.core.value.ValueSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Gives the facts of each operator, for one state of knowledge about the columns around it. */
final class Analysis implements Rel.Visitor<RelationFacts> {
  private final Facts facts;
  private final Map<Column, ValueSet> outer;
  private final Map<Rel, RelationFacts> done = new IdentityHashMap<>();

  Analysis(Facts facts, Map<Column, ValueSet> outer) {
    this.facts = facts;
    this.outer = outer;
  }

  Facts facts() {
    return facts;
  }

  ValueSet outer(Column column) {
    ValueSet known = outer.get(column);
    return known == null ? ValueSet.any(column.type()) : known;
  }

  RelationFacts of(Rel node) {
    RelationFacts result = done.get(node);
    if (result == null) {
      result = node.accept(this);
      done.put(node, result);
    }
    return result;
  }

  void forget(Rel node) {
    done.remove(node);
  }

  @Override
  public RelationFacts scan(Scan node) {
    return facts.tables().of(node.table()).as(node.columns(), this);
  }

  @Override
  public RelationFacts cteScan(CteScan node) {
    return facts.ofCte(node.cte()).as(node.columns(), this);
  }

  @Override
  public RelationFacts values(Values node) {
    return Leaves.values(node, this);
  }

  @Override
  public RelationFacts series(Series node) {
    return Leaves.series(node, this);
  }

  @Override
  public RelationFacts filter(Filter node) {
    Rel joined = CommaJoins.distribute(node);
    return joined == node ? of(node.input()).where(node.condition()) : of(joined);
  }

  @Override
  public RelationFacts project(Project node) {
    return Projections.project(of(node.input()), node.assignments());
  }

  @Override
  public RelationFacts join(Join node) {
    return sides(node.left(), node.right(), node.condition()).of(node.kind());
  }

  @Override
  public RelationFacts asOfJoin(AsOfJoin node) {
    return sides(node.left(), node.right(), node.match()).asOf(node.outer());
  }

  private Joins sides(Rel leftPlan, Rel rightPlan, Expr condition) {
    RelationFacts left = of(leftPlan);
    boolean lateral = left.isReadBy(rightPlan);
    return new Joins(left, lateral ? left.nested(rightPlan) : of(rightPlan), condition, lateral);
  }

  @Override
  public RelationFacts aggregate(Aggregate node) {
    return Aggregations.of(node, of(node.input()));
  }

  @Override
  public RelationFacts groupingSets(GroupingSets node) {
    return of(GroupingSetsExpansion.expand(node));
  }

  @Override
  public RelationFacts window(Window node) {
    return new Windows(node, of(node.input())).facts();
  }

  @Override
  public RelationFacts sort(Sort node) {
    return Filters.sort(of(node.input()), node);
  }

  @Override
  public RelationFacts sample(Sample node) {
    return Filters.sample(of(node.input()), node);
  }

  @Override
  public RelationFacts unnest(Unnest node) {
    Rel joined = Elements.asJoin(node);
    return joined == node ? Leaves.unnest(node, of(node.input())) : of(joined);
  }

  @Override
  public RelationFacts union(Union node) {
    return Unions.of(node.columns(), Lists.map(node.branches(), this::of), this);
  }

  @Override
  public RelationFacts setOperation(SetOperation node) {
    return Filters.setOperation(node, of(node.left()), of(node.right()));
  }

  @Override
  public RelationFacts recursion(Recursion node) {
    RelationFacts anchor = of(node.anchor());
    List<ValueSet> sets =
        facts.mayIterate()
            ? Recursions.fixpoint(
                setsOf(anchor),
                working ->
                    setsOf(new Analysis(facts.supposing(node, working), outer).of(node.step())))
            : Lists.map(node.columns(), column -> ValueSet.any(column.type()));
    if (outer.isEmpty()) {
      facts.settle(node, sets);
    }
    Draft draft = Draft.of(this, node.columns(), sets);
    draft.count(Math.min(anchor.minRows(), 1), anchor.row.impossible ? 0 : Counts.UNBOUNDED);
    return (node.distinct() ? draft.key(node.columns()) : draft).build();
  }

  private static List<ValueSet> setsOf(RelationFacts rows) {
    return Lists.map(rows.columns, rows::values);
  }

  @Override
  public RelationFacts workingScan(WorkingScan node) {
    return Draft.of(this, node.columns(), facts.working(node.working())).build();
  }
}
