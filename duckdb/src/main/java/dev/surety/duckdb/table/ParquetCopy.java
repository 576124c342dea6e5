package dev.surety.duckdb.table;

import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Type;
import dev.surety.core.store.Bounds;
import dev.surety.core.store.Field;
import dev.surety.duckdb.source.DuckDbFailure;
import dev.surety.duckdb.source.TempDatabase;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import javax.annotation.Nullable;

/** Writes a query's rows to local Parquet files. */
final class ParquetCopy {
  /** A file that was written. */
  static final class Written {
    final Path path;
    final long rows;
    final long bytes;
    final Map<String, Bounds> bounds;

    private Written(Path path, long rows, long bytes, Map<String, Bounds> bounds) {
      this.path = path;
      this.rows = rows;
      this.bytes = bytes;
      this.bounds = bounds;
    }
  }

  /** To try for a larger dictionary takes a fifth of the time of a write. */
  private static final int DICTIONARY_VALUES = 2048;

  private final List<Field> fields;
  private final TempDatabase database;

  /** Each field has an id. */
  ParquetCopy(List<Field> fields, TempDatabase database) {
    this.fields = fields;
    this.database = database;
  }

  /**
   * @param extra columns of the query that options name, each after a comma
   * @param options more options of COPY, each after a comma
   */
  List<Written> run(String query, String extra, Path target, String options) {
    // A dictionary takes -0.0 and 0.0 for one value.
    boolean floats =
        fields.stream()
            .flatMap(field -> TypeTree.of(field.type()).leaves().stream())
            .anyMatch(Type::isFloating);
    String copy =
        String.format(
            "COPY (SELECT %s%s FROM (%s)) TO %s (FORMAT parquet, RETURN_STATS, FIELD_IDS {%s},"
                + " WRITE_BLOOM_FILTER false, DICTIONARY_SIZE_LIMIT %s%s)",
            Sql.list(fields.size(), i -> "c" + i + " AS " + Names.quote(fields.get(i).name())),
            extra,
            query,
            Sql.path(target),
            fieldIds(),
            floats ? 0 : DICTIONARY_VALUES,
            options);
    try (ResultSet files = database.compute(copy)) {
      List<Written> written = new ArrayList<>();
      while (files.next()) {
        written.add(
            new Written(
                Path.of(files.getString("filename")),
                files.getLong("count"),
                files.getLong("file_size_bytes"),
                bounds((Map<?, ?>) files.getObject("column_statistics"))));
      }
      return written;
    } catch (SQLException e) {
      throw DuckDbFailure.of(e);
    }
  }

  private String fieldIds() {
    List<Integer> ids = Lists.map(fields, field -> field.id().getAsInt());
    return fieldIds(
        Lists.map(fields, field -> Names.quote(field.name())),
        Lists.map(fields, field -> TypeTree.of(field.type())),
        ids,
        new AtomicInteger(Collections.max(ids)));
  }

  /** The parts of nested types are numbered as {@link Field#id} says. */
  private static String fieldIds(
      List<String> names, List<TypeTree> types, List<Integer> ids, AtomicInteger last) {
    List<String> entries = new ArrayList<>();
    for (TypeTree type : types) {
      String id = ids.get(entries.size()).toString();
      if (!type.parts.isEmpty() && !type.isIrregular()) {
        List<String> unnamed =
            type.parts.size() == 1 ? List.of("element") : List.of("key", "value");
        List<Integer> inner = Lists.map(type.parts, part -> last.incrementAndGet());
        String parts =
            fieldIds(type.names.isEmpty() ? unnamed : type.names, type.parts, inner, last);
        id = "{__duckdb_field_id: " + id + ", " + parts + "}";
      }
      entries.add(names.get(entries.size()) + ": " + id);
    }
    return String.join(", ", entries);
  }

  private Map<String, Bounds> bounds(Map<?, ?> statistics) {
    Map<String, Bounds> bounds = new HashMap<>();
    for (Field field : fields) {
      Map<?, ?> column = (Map<?, ?>) statistics.get(Names.quote(field.name()));
      if (column != null && !field.type().isNested()) {
        // The statistics leave out NaN, which is the greatest value.
        boolean mayBeNan = field.type().isFloating() && !"false".equals(column.get("has_nan"));
        bounds.put(
            field.name(),
            new Bounds(
                bound(field.type(), column.get("min")),
                mayBeNan ? null : bound(field.type(), column.get("max")),
                !"0".equals(column.get("null_count"))));
      }
    }
    return Map.copyOf(bounds);
  }

  @Nullable
  private static Literal bound(Type type, @Nullable Object text) {
    return text == null ? null : FileBounds.parse(type, text.toString()).orElse(null);
  }

  /** Runs a write, and tells the user what DuckDB raises in it. */
  static <T> T explaining(String label, Supplier<T> write) {
    try {
      return write.get();
    } catch (DuckDbFailure e) {
      throw new RunException(
          e.is("IO") ? RunException.Kind.WRITE_FAILED : RunException.Kind.RAISED,
          label + " was not written: " + e.getMessage(),
          e);
    }
  }
}
