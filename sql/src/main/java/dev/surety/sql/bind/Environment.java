package dev.surety.sql.bind;

import static java.util.Objects.requireNonNull;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** What the names in a query or a clause stand for. Immutable. */
public final class Environment {
  private final Map<String, Table> tables;
  private final Map<String, Table> files;
  private final Map<String, Literal> params;
  private final String zone;
  private final StoredMacros macros;

  private Environment(
      Map<String, Table> tables,
      Map<String, Table> files,
      Map<String, Literal> params,
      String zone,
      StoredMacros macros) {
    this.tables = tables;
    this.files = files;
    this.params = params;
    this.zone = zone;
    this.macros = macros;
  }

  /** Tables by their own names, which may be qualified, as {@code raw.orders}; in UTC. */
  public static Environment of(Collection<Table> tables) {
    Map<String, Table> byName = new LinkedHashMap<>();
    tables.forEach(table -> byName.put(Names.fold(table.name()), table));
    return new Environment(byName, Map.of(), Map.of(), "UTC", StoredMacros.NONE);
  }

  /** Tables by names that need not be their own; in UTC. */
  public static Environment named(Map<String, Table> tables) {
    Map<String, Table> byName = new LinkedHashMap<>();
    tables.forEach((name, table) -> byName.put(Names.fold(name), table));
    return new Environment(byName, Map.of(), Map.of(), "UTC", StoredMacros.NONE);
  }

  /** With one more table, which replaces any of the same name. */
  public Environment withTable(Table table) {
    return new Environment(
        plus(tables, Names.fold(table.name()), table), files, params, zone, macros);
  }

  /** With {@code FROM 'path'}, {@code read_parquet('path')} and the like standing for a table. */
  public Environment withFile(String path, Table table) {
    return new Environment(tables, plus(files, plainPath(path), table), params, zone, macros);
  }

  /** With {@code $name} standing for a value. Integers and text adapt as SQL's literals do. */
  public Environment withParam(String name, Literal value) {
    return new Environment(tables, files, plus(params, Names.fold(name), value), zone, macros);
  }

  /** With the time zone in which TIMESTAMPTZ is read. */
  public Environment withZone(String other) {
    return new Environment(tables, files, params, other, macros);
  }

  /** With the macros of a database, which queries and clauses may call. */
  public Environment withMacros(StoredMacros others) {
    return new Environment(tables, files, params, zone, others);
  }

  StoredMacros macros() {
    return macros;
  }

  public String zone() {
    return zone;
  }

  /** {@code type} as it is in this time zone. */
  public Type inZone(Type type) {
    return Types.inZone(type, zone);
  }

  /** The table of a name or a path, as a {@link ParsedQuery.Reference} gives it. */
  public Optional<Table> find(String name) {
    String folded = Names.fold(name);
    Table table = tables.get(folded);
    if (table == null) {
      // "main" is the schema of every table that names none.
      table = tables.get(folded.startsWith("main.") ? folded.substring(5) : "main." + folded);
    }
    return table == null ? file(name) : Optional.of(table);
  }

  Optional<Table> file(String path) {
    return Optional.ofNullable(files.get(plainPath(path)));
  }

  /** The name that a table goes by here. */
  String nameOf(Table table) {
    return tables.get(Names.fold(table.name())) == table
        ? table.name()
        : tables.keySet().stream()
            .filter(name -> tables.get(name) == table)
            .findFirst()
            .orElse(table.name());
  }

  private String spelled(String folded) {
    String own = requireNonNull(tables.get(folded)).name();
    return Names.fold(own).equals(folded) ? own : folded;
  }

  Table table(String name, int position) {
    return find(name)
        .orElseThrow(
            () ->
                Errors.unknown("table", name, position, Lists.map(tables.keySet(), this::spelled)));
  }

  Table table(ParsedQuery.Reference reference) {
    String name = reference.name();
    if (!reference.isFile()) {
      return table(name, reference.position());
    }
    return find(name)
        .orElseThrow(
            () ->
                new PlanException(
                    "unknown_table",
                    "no source has the path " + name,
                    reference.position(),
                    Names.nearest(name, files.keySet())
                        .map(path -> "did you mean " + path + "?")
                        .orElse("declare the file as a source")));
  }

  Literal param(String name, int position) {
    Literal value = params.get(Names.fold(name));
    if (value == null) {
      throw Errors.unknown("parameter", name, position, params.keySet());
    }
    return value;
  }

  private static String plainPath(String path) {
    return path.startsWith("./") ? path.substring(2) : path;
  }

  private static <V> Map<String, V> plus(Map<String, V> map, String key, V value) {
    Map<String, V> copy = new LinkedHashMap<>(map);
    copy.put(key, value);
    return copy;
  }
}
