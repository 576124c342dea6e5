package dev.surety.core.facts;

import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Type;
import dev.surety.core.value.ValueSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The facts of a join, of any kind, from those of its sides. */
final class Joins {
  private final RelationFacts left;
  private final RelationFacts right;
  private final Expr condition;
  private final boolean lateral;

  /** All pairs of rows, and those that meet the condition. */
  private final RelationFacts pairs;

  private final RelationFacts matches;

  /** The sides of the condition's equalities between left and right, and its other conjuncts. */
  private final List<Expr> leftKey = new ArrayList<>();

  private final List<Expr> rightKey = new ArrayList<>();
  private final List<Expr> residue = new ArrayList<>();

  Joins(RelationFacts left, RelationFacts right, Expr condition, boolean lateral) {
    this.left = left;
    this.right = lateral ? Renaming.resolveOuter(right, left) : right;
    this.lateral = lateral;
    this.pairs = pair(left, this.right, lateral);
    this.condition = pairs.row.resolve(condition);
    this.matches = pairs.narrowed(condition);
    Exprs.conjuncts(this.condition).forEach(this::classify);
  }

  private static RelationFacts pair(RelationFacts left, RelationFacts right, boolean lateral) {
    List<Column> sides = List.of(left.identity, right.identity);
    List<Dependency> ofRight = dependencies(right);
    Draft draft = left.draft().some().row(left.row.beside(right.row)).adoptColumnsOf(right);
    draft.dependencies = dependencies(left);
    return draft
        .show(Lists.concat(left.columns, right.columns))
        .depend(
            Lists.map(
                ofRight, each -> lateral && !each.universal ? each.given(left.identity) : each))
        .descendFrom(sides)
        .key(sides)
        .include(right.inclusions)
        .count(0, Counts.times(left.rowBound, right.rowBound))
        .build();
  }

  /** A side's dependencies, with the one that its having a single row amounts to. */
  private static List<Dependency> dependencies(RelationFacts side) {
    return side.rowBound > 1
        ? side.dependencies
        : Lists.concat(side.dependencies, List.of(Dependency.of(List.of(), side.identity)));
  }

  private void classify(Expr conjunct) {
    if (Terms.isEquality(conjunct) && Terms.isStable(conjunct)) {
      for (int side = 0; side < 2; side++) {
        Expr ofLeft = conjunct.operands().get(side);
        Expr ofRight = conjunct.operands().get(1 - side);
        if (!Terms.reads(ofLeft, right::owns)
            && Terms.reads(ofRight, right::owns)
            && !Terms.reads(ofRight, left::owns)) {
          leftKey.add(ofLeft);
          rightKey.add(ofRight);
          return;
        }
      }
    }
    residue.add(conjunct);
  }

  RelationFacts of(Join.Kind kind) {
    switch (kind) {
      case INNER:
        return inner();
      case LEFT:
        return leftOuter(false);
      case FULL:
        return full();
      case SEMI:
        return semi();
      default:
        return anti();
    }
  }

  private RelationFacts inner() {
    Draft draft = matches.draft();
    if (keepsEveryLeftRow()) {
      draft.cover(left.covers).minRows =
          Counts.times(left.minRows(), leftKey.isEmpty() ? right.minRows() : 1);
    }
    if (!lateral && keepsEveryRow(right, rightKey, left, leftKey)) {
      draft.cover(right.covers).minRows = Math.max(draft.minRows, right.minRows());
    }
    long perLeft = matchesPerLeftRow();
    draft.maxRows = Counts.times(left.maxRows(), perLeft);
    if (perLeft <= 1) {
      identifyByLeft(draft);
    } else if (!lateral) {
      draft.maxRows = Math.min(draft.maxRows, Counts.times(right.maxRows(), matchesPerRightRow()));
    }
    return draft.build();
  }

  /** Each left row that has a match, with one match in hidden columns. */
  RelationFacts semi() {
    return firstMatches().show(left.columns).build();
  }

  /** Each left row with the one match that is nearest in time. */
  RelationFacts asOf(boolean outer) {
    return outer ? leftOuter(true) : firstMatches().build();
  }

  private Draft firstMatches() {
    Draft draft = identifyByLeft(matches.draft()).count(0, left.rowBound);
    if (keepsEveryLeftRow()) {
      return draft.cover(left.covers).count(left.minRows(), left.rowBound);
    }
    if (!lateral && right.maxRows() < left.rowBound) {
      draft.maxRows = Math.min(left.rowBound, Counts.times(right.maxRows(), matchesPerRightRow()));
    }
    return draft;
  }

  private Draft identifyByLeft(Draft draft) {
    draft.depend(List.of(Dependency.of(List.of(left.identity), draft.identity)));
    draft.identity = left.identity;
    return draft;
  }

  private RelationFacts anti() {
    if (matches.row.impossible) {
      return left;
    }
    Draft draft = left.draft().some();
    if (hasMatchUnlessNull(left, leftKey, right, rightKey)) {
      draft.row(left.row.where(Exprs.or(Lists.map(leftKey, Exprs::isNull))));
    }
    return draft.build();
  }

  private RelationFacts leftOuter(boolean nearestOnly) {
    boolean unlessNull = hasMatchUnlessNull(left, leftKey, right, rightKey);
    if (unlessNull && left.row.holds(Terms.notNull(leftKey))) {
      return nearestOnly ? firstMatches().build() : inner();
    }
    long perLeft = nearestOnly ? 1 : Math.max(1, matchesPerLeftRow());
    Draft draft = left.draft().show(pairs.columns).adoptColumnsOf(right);
    draft.dependencies = dependencies(left);
    Column matched = new Column("matched", Type.BOOLEAN);
    draft.addSelector(matched, matches.row.impossible ? Sets.FALSE : Sets.BOOLEAN);
    Padding.pad(draft, right, matched, matches, left);
    if (unlessNull) {
      Implication found = new Implication(Terms.notNull(leftKey), Map.of(matched, Sets.TRUE));
      draft.row(draft.row.plus(Map.of(), List.of(found)));
    }
    List<Column> sides = List.of(left.identity, right.identity);
    if (perLeft > 1) {
      draft.descendFrom(sides).key(sides);
    } else {
      draft.depend(List.of(Dependency.of(List.of(left.identity), right.identity)));
    }
    if (!lateral && Terms.isStable(condition)) {
      List<Column> read = Lists.filter(Plans.columnsOf(condition), left::owns);
      draft.depend(List.of(new Dependency(List.of(), read, List.of(matched), true)));
    }
    return draft.count(left.minRows(), Counts.times(left.maxRows(), perLeft)).build();
  }

  private RelationFacts full() {
    Column hasLeft = new Column("has_left", Type.BOOLEAN);
    Column hasRight = new Column("has_right", Type.BOOLEAN);
    List<Column> sides = List.of(left.identity, right.identity);
    Draft draft = new Draft(left.row.analysis).show(pairs.columns);
    draft.adoptColumnsOf(left).adoptColumnsOf(right);
    draft.addSelector(hasLeft, left.row.impossible ? Sets.FALSE : Sets.BOOLEAN);
    draft.addSelector(hasRight, right.row.impossible ? Sets.FALSE : Sets.BOOLEAN);
    Padding.pad(draft, left, hasLeft, left, null);
    Padding.pad(draft, right, hasRight, right, null);
    Map<Expr, ValueSet> met = new LinkedHashMap<>();
    Lists.filter(Exprs.conjuncts(condition), Terms::isStable).forEach(c -> met.put(c, Sets.TRUE));
    draft.row(
        draft.row.plus(
            Map.of(Exprs.or(hasLeft, hasRight), Sets.TRUE),
            List.of(new Implication(List.of(hasLeft, hasRight), met))));
    draft.depend(List.of(Dependency.ofRow(draft.identity, sides))).key(sides);
    long perLeft = Math.max(1, matchesPerLeftRow());
    if (perLeft == 1) {
      draft.key(List.of(hasLeft), List.of(left.identity));
    }
    if (matchesPerRightRow() <= 1) {
      draft.key(List.of(hasRight), List.of(right.identity));
    }
    addMergedKey(draft);
    return draft
        .cover(Lists.concat(left.covers, right.covers))
        .count(
            Math.max(left.minRows(), right.minRows()),
            Counts.plus(Counts.times(left.maxRows(), perLeft), right.maxRows()))
        .build();
  }

  /** A full join on a key of each side has each value of the key once, on one side or on both. */
  private void addMergedKey(Draft draft) {
    if (!residue.isEmpty()
        || !leftKey.stream().allMatch(key -> isPadded(key, left))
        || !rightKey.stream().allMatch(key -> isPadded(key, right))
        || !left.narrowed(Exprs.and(Terms.notNull(leftKey))).isKey(leftKey)
        || !right.narrowed(Exprs.and(Terms.notNull(rightKey))).isKey(rightKey)) {
      return;
    }
    for (List<Expr> merged : List.of(coalesce(leftKey, rightKey), coalesce(rightKey, leftKey))) {
      boolean neverNull =
          left.row.holds(Terms.notNull(leftKey)) && right.row.holds(Terms.notNull(rightKey));
      draft.key(neverNull ? List.of() : Terms.notNull(merged), merged);
    }
  }

  /** Whether an expression is NULL on the rows in which a side is padded. */
  private static boolean isPadded(Expr expr, RelationFacts side) {
    return expr instanceof Cast
        ? isPadded(((Cast) expr).operand(), side)
        : expr instanceof Column && side.owns((Column) expr);
  }

  private static List<Expr> coalesce(List<Expr> first, List<Expr> second) {
    return Lists.zip(first, second, (one, other) -> Call.of("coalesce", one.type(), one, other));
  }

  private long matchesPerLeftRow() {
    return Math.min(right.maxRows(), matches.maxRowsPer(List.of(left.identity)));
  }

  private long matchesPerRightRow() {
    return Math.min(left.maxRows(), matches.maxRowsPer(List.of(right.identity)));
  }

  private boolean keepsEveryLeftRow() {
    return keepsEveryRow(left, leftKey, right, rightKey);
  }

  private boolean keepsEveryRow(
      RelationFacts side, List<Expr> key, RelationFacts other, List<Expr> otherKey) {
    return (!side.covers.isEmpty() || side.minRows() > 0)
        && side.row.holds(Terms.notNull(key))
        && hasMatchUnlessNull(side, key, other, otherKey);
  }

  /** Whether each row of one side that has no NULL in its key has a match on the other. */
  private boolean hasMatchUnlessNull(
      RelationFacts side, List<Expr> key, RelationFacts other, List<Expr> otherKey) {
    return pairs.row.holds(residue)
        && (key.isEmpty() ? other.minRows() > 0 : Matches.exist(side, key, other, otherKey));
  }
}
