package dev.surety.core.refute;

import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Cte;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The tables that hold many worlds at once. Each has the number of the world and then only the
 * columns that something reads; a constant stands in for the others.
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
    Scan scan = Scan.of(table);
    Iterator<Column> next = scan.columns().iterator();
    List<Assignment> outputs = new ArrayList<>(List.of(Assignment.keep(next.next())));
    for (Field field : fields.of(source)) {
      Expr value = field.isRead() ? next.next() : Literal.nullOf(field.type());
      outputs.add(Assignment.named("c" + field.index(), value));
    }
    return new Cte(source.name(), new Project(scan, outputs));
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
