package dev.surety.core.refute;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** Each row with a whole key has a parent. */
final class ReferenceRule implements Constraint {
  private final Table table;
  private final RowKey key;
  private final Table target;
  private final RowKey targetKey;

  ReferenceRule(Table table, RowKey key, Table target, RowKey targetKey) {
    this.table = table;
    this.key = key;
    this.target = target;
    this.targetKey = targetKey;
  }

  @Override
  public Table table() {
    return table;
  }

  @Override
  public List<Integer> offenders(Draft draft) {
    if (draft.rows(table).isEmpty()) {
      return List.of();
    }
    Set<List<Literal>> parents = parents(draft);
    return Constraint.where(draft.rows(table), row -> isOrphan(row, parents));
  }

  private Set<List<Literal>> parents(Draft draft) {
    return new HashSet<>(Lists.map(draft.rows(target), targetKey::read));
  }

  private boolean isOrphan(List<Literal> row, Set<List<Literal>> parents) {
    List<Literal> sought = key.read(row);
    return !parents.contains(sought)
        && sought.stream().noneMatch(Literal::isNull)
        && key.speaksOf(row);
  }

  @Override
  public void mend(Draft draft, int row, Palette palette) {
    List<Field> own = Lists.map(key.columns(), palette.fields()::of);
    List<Field> theirs = Lists.map(targetKey.columns(), palette.fields()::of);
    List<List<Literal>> parents = draft.rows(target);
    List<Literal> sought = key.read(draft.rows(table).get(row));
    if (own.size() != theirs.size()
        || parents.stream().anyMatch(parent -> targetKey.read(parent).equals(sought))) {
      return;
    }
    boolean matters = own.stream().anyMatch(Field::isRead);
    Random random = palette.random();
    int parent = parents.size();
    if (parents.isEmpty() || (matters && random.nextInt(3) > 0)) {
      parents.add(palette.row(target, parent));
      copy(draft, own, row, theirs, parent);
    } else {
      parent = random.nextInt(parents.size());
    }
    copy(draft, theirs, parent, own, row);
  }

  /** Gives each orphan the first parent, or if there is none a NULL key where it may have one. */
  void release(Draft draft, Fields fields) {
    List<Field> own = Lists.map(key.columns(), fields::of);
    List<Field> theirs = Lists.map(targetKey.columns(), fields::of);
    for (int row : offenders(draft)) {
      if (own.size() == theirs.size() && !draft.rows(target).isEmpty()) {
        copy(draft, theirs, 0, own, row);
      } else {
        own.forEach(field -> draft.set(field, row, field.nullIfAdmitted()));
      }
    }
  }

  private static void copy(Draft draft, List<Field> from, int fromRow, List<Field> to, int toRow) {
    for (int i = 0; i < from.size(); i++) {
      Literal value = Fit.to(to.get(i).type(), draft.get(from.get(i), fromRow));
      if (value != null && to.get(i).admits(value)) {
        draft.set(to.get(i), toRow, value);
      }
    }
  }
}
