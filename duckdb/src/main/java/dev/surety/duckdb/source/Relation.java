package dev.surety.duckdb.source;

import dev.surety.core.contract.Source;
import dev.surety.core.engine.Loaded;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A table that a run's database can read already, whose own types may not be the declared ones. */
public final class Relation {
  private final String label;
  private final String name;
  private final boolean steady;

  /**
   * @param label what messages call it
   * @param name its name in SQL
   * @param steady whether every scan in the run gives the same rows, so that they need no copy
   */
  public Relation(String label, String name, boolean steady) {
    this.label = label;
    this.name = name;
    this.steady = steady;
  }

  /** Checks the declared types and NOT NULLs, and makes the rows visible as {@code target}. */
  public Loaded load(Source source, TempDatabase database, String target) {
    List<Column> declared = source.table().columns();
    List<Column> own = database.describe("FROM " + name);
    List<Column> bound =
        Lists.map(new Header(Lists.map(own, Column::name)).bind(declared, label), own::get);
    Converted rows =
        new Converted(
            String.format(
                "SELECT %s, row_number() OVER () AS place FROM %s",
                Part.list(bound.size(), i -> Names.quote(bound.get(i).name()) + " AS r" + i), name),
            Lists.zip(bound, declared, (found, wanted) -> conversion(found.type(), wanted.type())));
    if (steady && standsAsDeclared(bound, source, database)) {
      String cells =
          Part.list(
              bound.size(),
              i -> Names.quote(bound.get(i).name()) + " AS " + Names.quote(declared.get(i).name()));
      database.execute("CREATE VIEW " + target + " AS SELECT " + cells + " FROM " + name);
      return new Loaded(declared, List.of());
    }
    Copier copier = new Copier(source, declared, database);
    copier.copy(label, rows);
    return copier.finish(target);
  }

  private static Conversion conversion(Type found, Type wanted) {
    return Conversion.isText(found)
        ? new PlainConversion(wanted)
        : new TypedConversion(found, wanted);
  }

  /** Each test is a query of its own, which DuckDB mostly answers from the table's statistics. */
  private boolean standsAsDeclared(List<Column> bound, Source source, TempDatabase database) {
    List<Column> declared = source.table().columns();
    Set<Integer> notNull = new Misfits(source, database).notNull();
    List<String> faults = new ArrayList<>();
    for (int i = 0; i < bound.size(); i++) {
      Type type = declared.get(i).type();
      String cell = Names.quote(bound.get(i).name());
      if (!bound.get(i).type().sql().equals(type.sql())) {
        return false;
      }
      if (notNull.contains(i)) {
        faults.add(cell + " IS NULL");
      }
      if (Conversion.isTime(type)) {
        faults.add("NOT (" + TimeConversion.isInRange(type, cell) + ")");
      }
    }
    return faults.stream()
        .allMatch(
            fault ->
                database.query("SELECT 1 FROM " + name + " WHERE " + fault + " LIMIT 1").isEmpty());
  }
}
