package dev.surety.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.core.engine.RunException;
import dev.surety.core.engine.RunException.Kind;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.store.Bounds;
import dev.surety.core.store.Field;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.UUID;
import javax.annotation.Nullable;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.avro.AvroSchemaUtil;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;

/** The columns of one version of a table, and how they are found in its files. */
final class Columns {
  private final String label;
  private final TableMetadata metadata;
  private final boolean byName;
  private final Map<Integer, Field> byId = new LinkedHashMap<>();
  private final String digest;

  Columns(String label, TableMetadata metadata) {
    this.label = label;
    this.metadata = metadata;
    this.digest = digest(metadata.schema());
    String mapping = metadata.properties().get(TableProperties.DEFAULT_NAME_MAPPING);
    this.byName = mapping != null;
    for (NestedField column : metadata.schema().columns()) {
      if (mapping != null) {
        requireOneName(column, NameMappingParser.fromJson(mapping));
      }
      if (column.type().isNestedType()) {
        requireStableMembers(column);
      }
      byId.put(
          column.fieldId(),
          new Field(
              column.name(),
              IcebergTypes.inDuckDb(column.type()),
              column.isRequired(),
              byName ? OptionalInt.empty() : OptionalInt.of(column.fieldId())));
    }
  }

  /** Stands for the ids, names and types. A schema's own id will not do: old writers set none. */
  static String digest(Schema schema) {
    List<String> columns =
        Lists.map(
            schema.columns(),
            column -> column.fieldId() + " " + column.name() + " " + column.type());
    return UUID.nameUUIDFromBytes(String.join("\n", columns).getBytes(UTF_8))
        .toString()
        .substring(0, 8);
  }

  String digest() {
    return digest;
  }

  /** Whether every file is read alike under both. */
  boolean readAs(Columns other) {
    return byName == other.byName
        && digest.equals(other.digest)
        && Objects.equals(metadata.uuid(), other.metadata.uuid());
  }

  List<Field> fields() {
    return List.copyOf(byId.values());
  }

  /** Empty for a column that was dropped, and for a member of a struct. */
  Optional<Field> withId(int id) {
    return Optional.ofNullable(byId.get(id));
  }

  RunException unsupported(String feature) {
    return new RunException(
        Kind.UNSUPPORTED, label + " has " + feature + ", which Surety cannot read");
  }

  /**
   * Imported files have no ids and later ones have, so only a name finds a column in both. That is
   * sure if the name has always meant this column, and Iceberg's writers leave it as it is.
   */
  private void requireOneName(NestedField column, NameMapping mapping) {
    MappedField mapped = mapping.find(column.fieldId());
    boolean sure =
        mapped != null
            && mapped.names().equals(Set.of(column.name()))
            && AvroSchemaUtil.makeCompatibleName(column.name()).equals(column.name());
    for (Schema earlier : metadata.schemas()) {
      for (NestedField other : earlier.columns()) {
        sure &=
            other.fieldId() == column.fieldId()
                ? other.name().equals(column.name())
                : !other.name().equalsIgnoreCase(column.name());
      }
    }
    if (!sure) {
      throw unsupported(
          "a name mapping for imported files, under which its column "
              + column.name()
              + " may have another name in some of them");
    }
  }

  /** The members of a struct are found by name. */
  private void requireStableMembers(NestedField column) {
    Map<Integer, String> names = new HashMap<>();
    Map<String, Integer> ids = new HashMap<>();
    for (Schema schema : metadata.schemas()) {
      NestedField then = schema.findField(column.fieldId());
      if (then != null) {
        Schema alone = new Schema(NestedField.optional(then.fieldId(), column.name(), then.type()));
        for (Map.Entry<Integer, String> member :
            TypeUtil.indexNameById(alone.asStruct()).entrySet()) {
          String name = member.getValue();
          Integer id = member.getKey();
          if (!names.computeIfAbsent(id, key -> name).equals(name)
              || !ids.computeIfAbsent(name.toLowerCase(Locale.ROOT), key -> id).equals(id)) {
            throw unsupported("a struct whose member " + name + " was renamed or added again");
          }
        }
      }
    }
  }

  /** What a file's metrics make sure of, by column name. */
  Map<String, Bounds> bounds(ContentFile<?> file) {
    Map<String, Bounds> bounds = new HashMap<>();
    byId.forEach((id, field) -> bounds.put(field.name(), bounds(file, id, field.type())));
    return bounds;
  }

  private Bounds bounds(ContentFile<?> file, int id, Type type) {
    // Iceberg's bounds leave NaN out, and to DuckDB it is the greatest value. Those of a writer
    // that
    // counts no NaNs come from Parquet's statistics, where one NaN may spoil both.
    boolean counted = !type.isFloating() || metric(file.nanValueCounts(), id) != null;
    boolean noNaN = !type.isFloating() || isZero(file.nanValueCounts(), id);
    return new Bounds(
        counted ? bound(file.lowerBounds(), id, type) : null,
        noNaN ? bound(file.upperBounds(), id, type) : null,
        type.isNested() || !isZero(file.nullValueCounts(), id));
  }

  /** A string that was cut is still a bound: the upper one is rounded up. */
  @Nullable
  private Literal bound(@Nullable Map<Integer, ByteBuffer> bounds, int id, Type type) {
    ByteBuffer bytes = metric(bounds, id);
    if (bytes == null || type.is(Type.Kind.OTHER)) {
      return null;
    }
    Object value;
    try {
      value = Conversions.fromByteBuffer(metadata.schema().findType(id), bytes);
    } catch (UncheckedIOException e) {
      // It was cut within a character.
      return null;
    }
    return IcebergTypes.literal(type, value)
        .filter(literal -> !type.isFloating() || literal.number() != null)
        .orElse(null);
  }

  private static boolean isZero(@Nullable Map<Integer, Long> counts, int id) {
    return Long.valueOf(0).equals(metric(counts, id));
  }

  @Nullable
  private static <T> T metric(@Nullable Map<Integer, T> metrics, int id) {
    return metrics == null ? null : metrics.get(id);
  }
}
