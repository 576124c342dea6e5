package dev.surety.core.witness;

import dev.surety.core.facts.GroupingSetsExpansion;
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
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;

/** Chooses the relation that encodes each operator, and holds those that take only a few lines. */
final class RelationFactory implements Rel.Visitor<Relation> {
  private static final int MAX_LISTED_ROWS = 100;

  private final Place place;

  RelationFactory(Place place) {
    this.place = place;
  }

  @Override
  public Relation scan(Scan node) {
    return new Derived(place, place.encoding.table(node.table(), place.share));
  }

  @Override
  public Relation cteScan(CteScan node) {
    return place.mayLookInside()
        ? new Derived(place, place.inside(node.cte().plan()))
        : new UnknownRelation(place);
  }

  @Override
  public Relation values(Values node) {
    return node.rows().size() <= MAX_LISTED_ROWS
        ? new ValuesRelation(place, node)
        : new UnknownRelation(place);
  }

  @Override
  public Relation series(Series node) {
    return new SeriesRelation(place, node);
  }

  @Override
  public Relation filter(Filter node) {
    return new Subset(
        place, place.input(node.input()), (self, row) -> self.passes(row, node.condition()));
  }

  @Override
  public Relation project(Project node) {
    return new Derived(place, place.input(node.input())) {
      @Override
      Symbolic value(Row row, Column column) {
        Expr expr = node.assignments().get(indexOf(column)).value();
        Symbolic value = evaluated(source(row), expr);
        // What a computed value's hint says has not been stated of it yet.
        return expr instanceof Column ? value : value.withLikely(ValueSet.any(column.type()));
      }
    };
  }

  @Override
  public Relation join(Join node) {
    Pairs pairs = new Pairs(place, node.left(), node.right(), node.condition());
    switch (node.kind()) {
      case INNER:
        return new Subset(place, pairs, (self, pair) -> pairs.matches(pair));
      case SEMI:
        return new Subset(place, pairs.left, (self, left) -> pairs.partnerOfLeft(left).found);
      case ANTI:
        return new Subset(place, pairs.left, (self, left) -> pairs.partnerOfLeft(left).found.not());
      default:
        return new OuterJoinRelation(place, pairs, node.kind() == Join.Kind.FULL);
    }
  }

  @Override
  public Relation asOfJoin(AsOfJoin node) {
    return new AsOfRelation(place, node);
  }

  @Override
  public Relation aggregate(Aggregate node) {
    return node.keys().isEmpty()
        ? new TotalRelation(place, node)
        : new GroupedRelation(place, node);
  }

  @Override
  public Relation groupingSets(GroupingSets node) {
    return node.sets().size() > place.share
        ? new UnknownRelation(place)
        : new Derived(
            place,
            place.input(
                place.encoding.shared(node, Rel.class, () -> GroupingSetsExpansion.expand(node))));
  }

  @Override
  public Relation window(Window node) {
    return new WindowRelation(place, node);
  }

  @Override
  public Relation sort(Sort node) {
    return node.cuts()
        ? new LimitRelation(place, node)
        : new Derived(place, place.input(node.input()));
  }

  @Override
  public Relation sample(Sample node) {
    return new Subset(
        place,
        place.input(node.input()),
        (self, row) -> self.apply("kept", TermSort.BOOL, row.identity()));
  }

  @Override
  public Relation unnest(Unnest node) {
    Rel joined = place.encoding.shared(node, Rel.class, () -> Elements.asJoin(node));
    return joined == node
        ? new UnnestRelation(place, node)
        : new Derived(place, place.input(joined));
  }

  @Override
  public Relation union(Union node) {
    return new UnionRelation(place, Lists.map(node.branches(), place::input));
  }

  @Override
  public Relation setOperation(SetOperation node) {
    return new SetOperationRelation(place, node);
  }

  @Override
  public Relation recursion(Recursion node) {
    return new RecursionRelation(place, node);
  }

  @Override
  public Relation workingScan(WorkingScan node) {
    return RecursionRelation.working(place, node);
  }
}
