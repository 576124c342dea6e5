package dev.surety.core.refute;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** No two rows have one key. */
final class UniqueRule implements Constraint {
  private final Table table;
  private final RowKey key;
  private final List<Column> columns;

  UniqueRule(Table table, RowKey key) {
    this.table = table;
    this.key = key;
    this.columns = key.columns();
  }

  @Override
  public Table table() {
    return table;
  }

  /** Whether two rows, of which some cells are not known, must be the same row. */
  boolean identifies(Map<Column, Literal> first, Map<Column, Literal> second) {
    return columns.stream()
        .allMatch(
            column -> first.containsKey(column) && first.get(column).equals(second.get(column)));
  }

  @Override
  public List<Integer> offenders(Draft draft) {
    List<List<Literal>> rows = draft.rows(table);
    if (rows.size() < 2) {
      return List.of();
    }
    Set<List<Literal>> seen = new HashSet<>();
    return Constraint.where(rows, row -> key.speaksOf(row) && !seen.add(key.read(row)));
  }

  @Override
  public void mend(Draft draft, int row, Palette palette) {
    if (columns.isEmpty()) {
      return;
    }
    Random random = palette.random();
    List<Field> all = Lists.map(columns, palette.fields()::of);
    List<Field> unread = Lists.filter(all, field -> !field.isRead());
    Field field = Assortment.oneOf(unread.isEmpty() ? all : unread, random);
    Literal old = draft.get(field, row);
    Literal numbered = field.numbered(row, random);
    if (field.isRead() && draft.rows(table).size() < 8 && random.nextBoolean()) {
      numbered = field.near(old, random);
    } else if (numbered.equals(old)) {
      numbered = field.numbered(row + 1 + random.nextInt(draft.rows(table).size()), random);
    }
    draft.set(field, row, numbered);
  }
}
