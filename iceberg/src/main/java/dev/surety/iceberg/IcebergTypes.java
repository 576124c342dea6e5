package dev.surety.iceberg;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Type;
import dev.surety.duckdb.table.TypeTree;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import javax.annotation.Nullable;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** Types and values, between Iceberg and DuckDB. */
final class IcebergTypes {
  private static final Map<String, org.apache.iceberg.types.Type> HOLDERS = new HashMap<>();

  static {
    holds(Types.BooleanType.get(), "BOOLEAN");
    holds(Types.IntegerType.get(), "TINYINT", "SMALLINT", "INTEGER", "UTINYINT", "USMALLINT");
    holds(Types.LongType.get(), "BIGINT", "UINTEGER");
    holds(Types.DecimalType.of(20, 0), "UBIGINT");
    holds(Types.FloatType.get(), "FLOAT");
    holds(Types.DoubleType.get(), "DOUBLE");
    holds(Types.DateType.get(), "DATE");
    holds(Types.TimestampType.withoutZone(), "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS");
    holds(Types.TimestampType.withZone(), Type.TIMESTAMPTZ.sql());
    holds(Types.BinaryType.get(), "BLOB");
    // Iceberg has types for these two, but Spark cannot read them.
    holds(Types.StringType.get(), "VARCHAR", "UUID", "TIME");
  }

  private IcebergTypes() {}

  private static void holds(org.apache.iceberg.types.Type holder, String... names) {
    for (String name : names) {
      HOLDERS.put(name, holder);
    }
  }

  /** The type that holds every value of {@code type} exactly. */
  static Optional<org.apache.iceberg.types.Type> holding(Type type) {
    return holding(TypeTree.of(type), new AtomicInteger());
  }

  /** Parts are numbered on from {@code lastId}, as {@link Field#id} says. */
  static Optional<org.apache.iceberg.types.Type> holding(TypeTree tree, AtomicInteger lastId) {
    List<Integer> ids = Lists.map(tree.parts, part -> lastId.incrementAndGet());
    List<org.apache.iceberg.types.Type> parts = new ArrayList<>();
    tree.parts.forEach(part -> holding(part, lastId).ifPresent(parts::add));
    if (parts.size() < ids.size()) {
      return Optional.empty();
    }
    switch (tree.form) {
      case LEAF:
        Type type = tree.type;
        return type.is(Type.Kind.DECIMAL)
            ? Optional.of(Types.DecimalType.of(type.precision(), type.scale()))
            : Optional.ofNullable(HOLDERS.get(type.sql()));
      case LIST:
        return Optional.of(Types.ListType.ofOptional(ids.get(0), parts.get(0)));
      case MAP:
        return Optional.of(
            Types.MapType.ofOptional(ids.get(0), ids.get(1), parts.get(0), parts.get(1)));
      default:
        if (tree.form == TypeTree.Form.UNION || tree.names.isEmpty()) {
          return Optional.empty();
        }
        List<NestedField> members = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
          members.add(NestedField.optional(ids.get(i), unquoted(tree.names.get(i)), parts.get(i)));
        }
        return Optional.of(Types.StructType.of(members));
    }
  }

  private static String unquoted(String name) {
    return name.startsWith("\"")
        ? name.substring(1, name.length() - 1).replace("\"\"", "\"")
        : name;
  }

  static Type inDuckDb(org.apache.iceberg.types.Type type) {
    switch (type.typeId()) {
      case LONG:
        return Type.BIGINT;
      case STRING:
        return Type.VARCHAR;
      case DECIMAL:
        Types.DecimalType decimal = (Types.DecimalType) type;
        return Type.decimal(decimal.precision(), decimal.scale());
      case TIMESTAMP:
        return ((Types.TimestampType) type).shouldAdjustToUTC() ? Type.TIMESTAMPTZ : Type.TIMESTAMP;
      case BINARY:
      case FIXED:
        return Type.named("BLOB");
      case LIST:
        return Type.named(inDuckDb(type.asListType().elementType()) + "[]");
      case MAP:
        Types.MapType map = type.asMapType();
        return Type.named(
            "MAP(" + inDuckDb(map.keyType()) + ", " + inDuckDb(map.valueType()) + ")");
      case STRUCT:
        List<String> members = Lists.map(type.asStructType().fields(), IcebergTypes::member);
        return Type.named("STRUCT(" + String.join(", ", members) + ")");
      default:
        // BOOLEAN, INTEGER, FLOAT, DOUBLE, DATE, TIME and UUID have the same names.
        return Type.named(type.typeId().name());
    }
  }

  private static String member(NestedField field) {
    return Names.quoteIfNeeded(field.name()) + " " + inDuckDb(field.type());
  }

  /** A value as Iceberg holds it, unless its type has no constants. */
  static Optional<Literal> literal(Type type, @Nullable Object value) {
    if (value == null) {
      return Optional.of(Literal.nullOf(type));
    }
    if (type.is(Type.Kind.OTHER)) {
      return Optional.empty();
    }
    if (type.isFloating()) {
      return Optional.of(new Literal(type, ((Number) value).doubleValue()));
    }
    if (value instanceof Integer || value instanceof Long) {
      return Optional.of(Literal.of(type, ((Number) value).longValue()));
    }
    return Optional.of(new Literal(type, value instanceof CharSequence ? value.toString() : value));
  }

  /** A constant as Iceberg holds it in a column of {@code type}. */
  @Nullable
  static Object value(org.apache.iceberg.types.Type type, Literal literal) {
    Object value = literal.value();
    if (value == null) {
      return null;
    }
    switch (type.typeId()) {
      case INTEGER:
      case DATE:
        return ((BigDecimal) value).intValueExact();
      case LONG:
      case TIMESTAMP:
        return ((BigDecimal) value).longValueExact();
      case FLOAT:
        return ((Double) value).floatValue();
      default:
        return value;
    }
  }
}
