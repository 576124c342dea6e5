package dev.surety.duckdb.table;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Type;
import dev.surety.core.store.Field;
import dev.surety.duckdb.source.TempDatabase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import javax.annotation.Nullable;

/** The columns of a Parquet file, which need not be those of its table. */
final class Footer {
  /** A top-level column. */
  private static final class Stored {
    String name = "";
    Optional<String> id = Optional.empty();
    boolean nested;
    final List<Type> leaves = new ArrayList<>();
  }

  private final List<List<Optional<String>>> nodes;
  private final int hash;
  private final List<Stored> columns = new ArrayList<>();

  /** The footer of each file, in one query. Files that are alike share one. */
  static Map<Path, Footer> read(Set<Path> files, TempDatabase database) {
    Map<Path, List<List<Optional<String>>>> schemas = new HashMap<>();
    String query =
        "SELECT file_name, name, field_id, num_children, duckdb_type FROM parquet_schema([%s])";
    for (List<Optional<String>> row :
        database.query(String.format(query, Sql.list(files, Sql::path)))) {
      schemas
          .computeIfAbsent(Path.of(row.get(0).orElseThrow()), file -> new ArrayList<>())
          .add(row.subList(1, row.size()));
    }
    Map<List<List<Optional<String>>>, Footer> alike = new HashMap<>();
    Map<Path, Footer> footers = new HashMap<>();
    schemas.forEach((file, rows) -> footers.put(file, alike.computeIfAbsent(rows, Footer::new)));
    return footers;
  }

  /** From the nodes of the schema's tree, root first and depth first. */
  private Footer(List<List<Optional<String>>> nodes) {
    this.nodes = nodes;
    this.hash = nodes.hashCode();
    int toCome = 0;
    for (List<Optional<String>> node : nodes.subList(1, nodes.size())) {
      int children = node.get(2).map(Integer::parseInt).orElse(0);
      if (toCome == 0) {
        Stored column = new Stored();
        column.name = node.get(0).orElse("");
        column.id = node.get(1);
        column.nested = children > 0;
        columns.add(column);
        toCome = 1;
      }
      toCome += children - 1;
      if (children == 0) {
        Stored column = columns.get(columns.size() - 1);
        node.get(3).map(Type::named).ifPresent(column.leaves::add);
      }
    }
  }

  /** Why the file's values of a field cannot be read exactly, if so. */
  Optional<String> misfit(Field field) {
    if (field.id().isPresent() && columns.stream().allMatch(column -> column.id.isEmpty())) {
      return Optional.of("has no field ids, by which the table's columns are found");
    }
    return find(field)
        .filter(column -> !column.nested && column.leaves.size() == 1)
        .map(column -> column.leaves.get(0))
        .filter(found -> !promotes(found, field.type()))
        .map(found -> "holds " + field.name() + " as " + found + ", not " + field.type());
  }

  /** An integer too large for its column raises; no other value is changed by these casts. */
  private static boolean promotes(Type found, Type wanted) {
    if (found.isExact()) {
      return wanted.isExact() && wanted.scale() >= found.scale();
    }
    return found.sql().equals(wanted.sql())
        || (found.is(Type.Kind.FLOAT) && wanted.is(Type.Kind.DOUBLE))
        || (Recast.isTimestamp(found) && Recast.isTimestamp(wanted))
        || (found.sql().equals("BLOB") && wanted.sql().matches("VARCHAR|UUID"))
        || (found.sql().equals("JSON") && wanted.is(Type.Kind.VARCHAR))
        || found.sql().equals("\"NULL\"");
  }

  /**
   * The type in which to read a field, from which {@link Recast} leads to its own. DuckDB's reader
   * is best left no cast. It would round a filter's constant to the file's type, and take INT96, in
   * which Spark stores an instant, to be a time in the session's zone.
   */
  Type readAs(Field field) {
    List<Type> found = leaves(field);
    if (!field.type().isNested() && found.size() == 1) {
      return found.get(0).sql().equals("\"NULL\"") ? field.type() : found.get(0);
    }
    Set<Boolean> zoned =
        Set.copyOf(
            Lists.map(
                Lists.filter(found, Recast::isTimestamp), type -> type.is(Type.Kind.TIMESTAMPTZ)));
    if (zoned.size() != 1) {
      return field.type();
    }
    Type spelling = zoned.contains(true) ? Type.TIMESTAMPTZ : Type.TIMESTAMP;
    return TypeTree.of(field.type())
        .withLeaves(leaf -> leaf.isTemporal() && Recast.isTimestamp(leaf) ? spelling : leaf);
  }

  /** Whether the reader is left a cast all the same, as when a struct's member was promoted. */
  boolean castsAsItReads(Field field) {
    List<Type> read = TypeTree.of(readAs(field)).leaves();
    return !Lists.map(read, Type::sql).equals(Lists.map(leaves(field), Type::sql));
  }

  private List<Type> leaves(Field field) {
    return find(field).map(column -> column.leaves).orElse(List.of());
  }

  /** The name under which the file holds a field, if it does. */
  Optional<String> nameOf(Field field) {
    return find(field).map(column -> column.name);
  }

  private Optional<Stored> find(Field field) {
    Predicate<Stored> matches =
        field.id().isPresent()
            ? column -> column.id.equals(Optional.of(Integer.toString(field.id().getAsInt())))
            : column -> column.name.equalsIgnoreCase(field.name());
    return columns.stream().filter(matches).findFirst();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Footer && nodes.equals(((Footer) other).nodes);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
