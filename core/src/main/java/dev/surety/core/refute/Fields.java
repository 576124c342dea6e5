package dev.surety.core.refute;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The columns of all the sources in a scope, and which of them belong together. */
final class Fields {
  private final Map<Table, List<Field>> byTable = new LinkedHashMap<>();
  private final Map<Table, List<Field>> read = new HashMap<>();
  private final Map<Column, Field> byColumn = new HashMap<>();
  private final Map<Field, List<Field>> equal;
  private final Map<Field, List<Field>> related;

  Fields(List<Table> sources, Hints hints, Constraints constraints) {
    for (Table source : sources) {
      List<Field> fields = new ArrayList<>();
      for (Column column : source.columns()) {
        Field field = new Field(source, fields.size(), hints.usage(column), constraints.on(column));
        fields.add(field);
        byColumn.put(column, field);
      }
      byTable.put(source, List.copyOf(fields));
      read.put(source, Lists.filter(fields, Field::isRead));
    }
    equal = group(hints.equal());
    related = group(hints.related());
  }

  private Map<Field, List<Field>> group(Links links) {
    Map<Column, List<Field>> byLeader = new HashMap<>();
    Map<Field, List<Field>> groups = new HashMap<>();
    for (Field field : Lists.flatMap(byTable.values(), fields -> fields)) {
      List<Field> group =
          byLeader.computeIfAbsent(links.leader(field.column()), key -> new ArrayList<>());
      group.add(field);
      groups.put(field, group);
    }
    return groups;
  }

  List<Table> sources() {
    return List.copyOf(byTable.keySet());
  }

  List<Field> of(Table source) {
    return byTable.getOrDefault(source, List.of());
  }

  Field of(Column column) {
    return Objects.requireNonNull(byColumn.get(column));
  }

  /** Those that something reads. */
  List<Field> read(Table source) {
    return read.getOrDefault(source, List.of());
  }

  int readCount() {
    return read.values().stream().mapToInt(List::size).sum();
  }

  /** The field, and those that are tested for equality with it. */
  List<Field> equalTo(Field field) {
    return Objects.requireNonNull(equal.get(field));
  }

  /** The field, and those that are compared or computed with it. */
  List<Field> relatedTo(Field field) {
    return Objects.requireNonNull(related.get(field));
  }
}
