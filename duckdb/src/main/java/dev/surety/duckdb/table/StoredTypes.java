package dev.surety.duckdb.table;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Type;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Chooses the types in which a format holds values exactly. */
final class StoredTypes {
  private static final Type WIDEST = Type.decimal(38, 0);

  /** What may stand in for a type that a format lacks. */
  private static final Map<String, Type> STAND_INS =
      Map.ofEntries(
          Map.entry("TINYINT", Type.SMALLINT),
          Map.entry("SMALLINT", Type.INTEGER),
          Map.entry("UTINYINT", Type.SMALLINT),
          Map.entry("USMALLINT", Type.INTEGER),
          Map.entry("UINTEGER", Type.BIGINT),
          Map.entry("UBIGINT", Type.decimal(20, 0)),
          Map.entry("HUGEINT", WIDEST),
          Map.entry("UHUGEINT", WIDEST),
          Map.entry("TIMESTAMP_S", Type.TIMESTAMP),
          Map.entry("TIMESTAMP_MS", Type.TIMESTAMP),
          Map.entry("UUID", Type.VARCHAR),
          Map.entry("JSON", Type.VARCHAR),
          Map.entry("\"NULL\"", Type.INTEGER));

  private final Function<Type, Optional<Type>> format;

  /** {@code format} is as {@link dev.surety.core.store.TableFormat#storedAs}. */
  StoredTypes(Function<Type, Optional<Type>> format) {
    this.format = format;
  }

  /**
   * Whether DuckDB writes each value of a type that is not nested to Parquet, and reads it back.
   */
  static boolean isNative(Type leaf) {
    if (leaf.is(Type.Kind.OTHER)) {
      return Set.of("BLOB", "UUID", "TIME", "TIMESTAMP_NS").contains(leaf.sql());
    }
    return !leaf.is(Type.Kind.INTERVAL) && !isHuge(leaf);
  }

  private static boolean isHuge(Type type) {
    return type.equals(Type.HUGEINT) || type.equals(Type.UHUGEINT);
  }

  Optional<Type> of(Type type) {
    TypeTree tree = TypeTree.of(type);
    if (tree.form == TypeTree.Form.LEAF) {
      return ofLeaf(type);
    }
    return tree.isIrregular() || tree.leaves().stream().anyMatch(leaf -> ofLeaf(leaf).isEmpty())
        ? Optional.empty()
        : format.apply(tree.withLeaves(leaf -> ofLeaf(leaf).orElseThrow()));
  }

  private Optional<Type> ofLeaf(Type type) {
    Type standIn =
        type.sql().matches("(?s)ENUM\\(.*|VARCHAR COLLATE .*")
            ? Type.VARCHAR
            : STAND_INS.get(type.sql());
    return Optional.of(type)
        .filter(StoredTypes::isNative)
        .flatMap(format)
        .or(() -> Optional.ofNullable(standIn).flatMap(this::ofLeaf));
  }

  /** As {@link SinkData#refusal}. */
  Optional<String> refusal(Column column, ValueSet values) {
    Type type = column.type();
    if (of(type).isEmpty()) {
      return Optional.of(
          String.format(
              "%s is of type %s, which this sink cannot hold exactly; %s",
              column.name(),
              type,
              type.is(Type.Kind.INTERVAL)
                  ? "store a number, such as epoch_us of it"
                  : "cast it to another type, such as VARCHAR"));
    }
    Range range = values.range();
    boolean fits =
        isHuge(type)
            ? range == null || Range.of(WIDEST).contains(range)
            : TypeTree.of(type).leaves().stream().noneMatch(StoredTypes::isHuge);
    return fits
        ? Optional.empty()
        : Optional.of(
            String.format(
                "%s is of type %s, and may have more than the 38 digits that this sink can hold;"
                    + " cast it to DECIMAL(38,0) or BIGINT",
                column.name(), type));
  }
}
