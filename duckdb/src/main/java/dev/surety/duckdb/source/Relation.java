package dev.surety.duckdb.source;

import dev.surety.core.contract.Source;
import dev.surety.core.engine.Loaded;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Type;
import dev.surety.core.store.Bounds;
import dev.surety.core.value.Range;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;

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

  /** The place among {@code names} of each declared column, or else a complaint. */
  public static List<Integer> find(List<Column> declared, List<String> names, String label) {
    return new Header(names).bind(declared, label);
  }

  /** Checks the declared types and NOT NULLs, and makes the rows visible as {@code target}. */
  public Loaded load(Source source, TempDatabase database, String target) {
    List<Column> own = database.describe("FROM " + name);
    List<Integer> places = find(source.table().columns(), Lists.map(own, Column::name), label);
    return load(source, Lists.map(places, own::get), i -> Bounds.UNKNOWN, database, target);
  }

  /**
   * The same, for a caller who knows the relation.
   *
   * @param bound its own column for each declared one
   * @param known what is sure of each of those, by its place; a check that this settles is not run
   */
  public Loaded load(
      Source source,
      List<Column> bound,
      IntFunction<Bounds> known,
      TempDatabase database,
      String target) {
    if (steady && standsAsDeclared(bound, known, source, database)) {
      return show(source, bound, database, target);
    }
    List<Column> declared = source.table().columns();
    Copier copier = new Copier(source, declared, database);
    copier.copy(label, converted(bound, declared, ", row_number() OVER () AS place"));
    return copier.finish(target);
  }

  /** Makes rows that are known to fit visible as {@code target}, and reads none. */
  public Loaded show(Source source, List<Column> bound, TempDatabase database, String target) {
    List<Column> declared = source.table().columns();
    String rows =
        Lists.map(bound, column -> column.type().sql())
                .equals(Lists.map(declared, column -> column.type().sql()))
            ? Part.list(bound.size(), i -> Names.quote(bound.get(i).name())) + " FROM " + name
            : Part.list(bound.size(), i -> "v" + i) + converted(bound, declared, "").from();
    String names = Part.list(declared.size(), i -> Names.quote(declared.get(i).name()));
    database.execute("CREATE VIEW " + target + " (" + names + ") AS SELECT " + rows);
    return new Loaded(declared, List.of());
  }

  private Converted converted(List<Column> bound, List<Column> declared, String more) {
    String cells = Part.list(bound.size(), i -> Names.quote(bound.get(i).name()) + " AS r" + i);
    return new Converted(
        "SELECT " + cells + more + " FROM " + name,
        Lists.zip(bound, declared, (found, wanted) -> conversion(found.type(), wanted.type())));
  }

  private static Conversion conversion(Type found, Type wanted) {
    return Conversion.isText(found)
        ? new PlainConversion(wanted)
        : new TypedConversion(found, wanted);
  }

  /** Each test is a query of its own, which DuckDB mostly answers from the table's statistics. */
  private boolean standsAsDeclared(
      List<Column> bound, IntFunction<Bounds> known, Source source, TempDatabase database) {
    List<Column> declared = source.table().columns();
    Set<Integer> notNull = new Misfits(source, database).notNull();
    List<String> faults = new ArrayList<>();
    for (int i = 0; i < bound.size(); i++) {
      Type type = declared.get(i).type();
      String cell = Names.quote(bound.get(i).name());
      if (!bound.get(i).type().sql().equals(type.sql())) {
        return false;
      }
      if (notNull.contains(i) && known.apply(i).mayBeNull()) {
        faults.add(cell + " IS NULL");
      }
      if (Conversion.isTime(type) && !isWellInRange(type, known.apply(i))) {
        faults.add("NOT (" + TimeConversion.isInRange(type, cell) + ")");
      }
    }
    return faults.stream()
        .allMatch(
            fault ->
                database.query("SELECT 1 FROM " + name + " WHERE " + fault + " LIMIT 1").isEmpty());
  }

  /** Whether times within these bounds lie in the years 1 to 9999, in every zone. */
  private static boolean isWellInRange(Type type, Bounds bounds) {
    long perDay = type.is(Type.Kind.DATE) ? 1 : 86_400_000_000L;
    long margin = type.is(Type.Kind.TIMESTAMPTZ) ? perDay : 0;
    Range range =
        Range.of(
            LocalDate.of(1, 1, 1).toEpochDay() * perDay + margin,
            LocalDate.of(10_000, 1, 1).toEpochDay() * perDay - 1 - margin);
    return Stream.of(bounds.low(), bounds.high())
        .allMatch(end -> end.map(Literal::number).filter(range::contains).isPresent());
  }
}
