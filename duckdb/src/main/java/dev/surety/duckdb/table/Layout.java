package dev.surety.duckdb.table;

import dev.surety.core.engine.Loaded;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.core.store.Field;
import dev.surety.core.store.StoredFile;
import dev.surety.duckdb.source.SourceData;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;

/** The fields in which a model's columns are stored. */
final class Layout implements Presentation {
  private final List<Column> columns;
  private final List<Field> fields;

  Layout(List<Column> columns, List<Field> fields) {
    this.columns = columns;
    this.fields = fields;
  }

  /** With field ids that count up from {@code firstId}. */
  static Layout of(
      Table model, Function<Type, Optional<Type>> storedAs, int firstId, String label) {
    List<Field> fields = new ArrayList<>();
    for (Column column : model.columns()) {
      Optional<Type> type = storedAs.apply(column.type());
      if (type.isEmpty()) {
        throw new RunException(
            RunException.Kind.UNSUPPORTED,
            label + " cannot hold " + column.name() + ", which is of type " + column.type());
      }
      fields.add(
          new Field(column.name(), type.get(), false, OptionalInt.of(firstId + fields.size())));
    }
    return new Layout(model.columns(), List.copyOf(fields));
  }

  /** Whether these fields have the same names and types. */
  boolean matches(List<Field> others) {
    Function<Field, List<String>> shape = field -> List.of(field.name(), field.type().sql());
    return Lists.map(fields, shape).equals(Lists.map(others, shape));
  }

  /** The place of the column of this name, in any letter case, or -1. */
  int indexOf(String name) {
    return Lists.map(columns, column -> Names.fold(column.name())).indexOf(Names.fold(name));
  }

  /** A query of the fields, from a relation that has the model's columns. */
  String encode(String relation) {
    return String.format(
        "SELECT %s FROM %s AS model(%s)",
        Sql.list(
            columns.size(),
            i -> Recast.of("m" + i, columns.get(i).type(), fields.get(i).type()) + " AS c" + i),
        relation,
        Sql.list(columns.size(), i -> "m" + i));
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public List<Field> fields() {
    return fields;
  }

  /** They were a model's rows, so there is nothing to check. */
  @Override
  public SourceData checked(String query, List<StoredFile> files) {
    return trusted(query);
  }

  @Override
  public SourceData trusted(String query) {
    return (source, needed, database, target) -> {
      database.execute(
          String.format(
              "CREATE VIEW %s (%s) AS SELECT %s FROM (%s)",
              target,
              Sql.list(columns, column -> Names.quote(column.name())),
              Sql.list(
                  columns.size(),
                  i -> Recast.of("c" + i, fields.get(i).type(), columns.get(i).type())),
              query));
      return new Loaded(source.table().columns(), List.of());
    };
  }

  @Override
  public boolean keepsOrder(int column) {
    Type type = columns.get(column).type();
    Type stored = fields.get(column).type();
    return FileBounds.sameLine(type, stored)
        || (type.is(Type.Kind.TIMESTAMP) && stored.is(Type.Kind.TIMESTAMPTZ));
  }
}
