package dev.surety.core.refute;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Cte;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The tables that hold many worlds at once. Each has the number of the world and then only the
 * columns that something reads.
 */
final class Batch {
  private final Fields fields;
  private final Table worlds = new Table("worlds", List.of(newWorldColumn()));
  private final Map<Table, Table> stored = new LinkedHashMap<>();
  private final Map<Table, Cte> views = new HashMap<>();

  Batch(Fields fields) {
    this.fields = fields;
  }

  static Column newWorldColumn() {
    return new Column("world", Type.INTEGER);
  }

  /** The number of each world. */
  Rel worlds() {
    return Scan.of(worlds);
  }

  /** The places, among a source's columns, of those that {@link #rowsOf} has. */
  List<Integer> places(Table source) {
    return Lists.map(fields.read(source), Field::index);
  }

  /** The rows of a source in all worlds, with the world first. */
  Cte rowsOf(Table source) {
    return views.computeIfAbsent(source, this::view);
  }

  private Cte view(Table source) {
    List<Column> columns = new ArrayList<>(List.of(newWorldColumn()));
    for (Field field : fields.read(source)) {
      columns.add(new Column("c" + field.index(), field.type()));
    }
    Table table = new Table("all_" + source.name(), columns);
    stored.put(source, table);
    return new Cte(source.name(), Scan.of(table));
  }

  /** The rows of the tables, for worlds that are numbered by their places in the list. */
  Map<Table, List<List<Literal>>> pack(List<World> all) {
    List<List<Literal>> numbers = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      numbers.add(List.of(Literal.of(Type.INTEGER, i)));
    }
    Map<Table, List<List<Literal>>> tables = new HashMap<>(Map.of(worlds, numbers));
    stored.forEach(
        (source, table) -> {
          List<Field> read = fields.read(source);
          List<List<Literal>> packed = new ArrayList<>();
          for (int i = 0; i < all.size(); i++) {
            for (List<Literal> row : all.get(i).rows(source)) {
              List<Literal> cells = new ArrayList<>(read.size() + 1);
              cells.add(numbers.get(i).get(0));
              read.forEach(field -> cells.add(row.get(field.index())));
              packed.add(cells);
            }
          }
          tables.put(table, packed);
        });
    return tables;
  }
}
