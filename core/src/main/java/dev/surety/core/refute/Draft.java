package dev.surety.core.refute;

import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** A world that is being made. Rows are shared between worlds, so a change replaces its row. */
final class Draft {
  private final Map<Table, List<List<Literal>>> tables = new LinkedHashMap<>();

  Draft(List<Table> sources) {
    sources.forEach(source -> tables.put(source, new ArrayList<>()));
  }

  Draft(World world) {
    world.tables().forEach((source, rows) -> tables.put(source, new ArrayList<>(rows)));
  }

  /** The list itself, to which rows may be added, and from which they may be removed. */
  List<List<Literal>> rows(Table table) {
    return Objects.requireNonNull(tables.get(table));
  }

  Literal get(Field field, int row) {
    return rows(field.table()).get(row).get(field.index());
  }

  void set(Field field, int row, Literal value) {
    List<List<Literal>> rows = rows(field.table());
    rows.set(row, field.replace(rows.get(row), value));
  }

  /** Changes each value of the fields, wherever the field admits what it becomes. */
  void map(List<Field> fields, UnaryOperator<Literal> change) {
    for (Field field : fields) {
      for (int row = 0; row < rows(field.table()).size(); row++) {
        Literal before = get(field, row);
        Literal after = change.apply(before);
        Literal fitted = after == before ? null : field.fit(after);
        if (fitted != null) {
          set(field, row, fitted);
        }
      }
    }
  }

  World finish() {
    return new World(tables);
  }
}
