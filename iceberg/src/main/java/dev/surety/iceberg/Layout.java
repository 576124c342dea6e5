package dev.surety.iceberg;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.surety.core.engine.RunException;
import dev.surety.core.engine.RunException.Kind;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Type;
import dev.surety.core.store.Commit;
import dev.surety.core.store.Field;
import dev.surety.duckdb.table.TypeTree;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.PartitionSpecParser;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.SortOrderParser;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.JsonUtil;

/** The columns and partitioning that a commit asks for. */
final class Layout {
  private final Schema schema;
  private final PartitionSpec spec;

  Layout(String label, Commit commit) {
    Optional<String> refusal = refusal(commit.fields(), commit.partitionedBy());
    if (refusal.isPresent()) {
      throw new RunException(Kind.UNSUPPORTED, label + ": " + refusal.get());
    }
    List<NestedField> columns = new ArrayList<>();
    AtomicInteger lastId =
        new AtomicInteger(
            Collections.max(Lists.map(commit.fields(), field -> field.id().orElseThrow())));
    for (Field field : commit.fields()) {
      columns.add(
          NestedField.of(
              field.id().orElseThrow(),
              !field.required(),
              field.name(),
              IcebergTypes.holding(TypeTree.of(field.type()), lastId).orElseThrow()));
    }
    this.schema = new Schema(columns);
    PartitionSpec.Builder partitions = PartitionSpec.builderFor(schema);
    commit.partitionedBy().forEach(partitions::identity);
    this.spec = partitions.build();
  }

  private static Optional<String> refusal(List<Field> fields, List<String> partitionedBy) {
    Set<String> seen = new HashSet<>();
    for (Field field : fields) {
      String name = Names.quoteIfNeeded(field.name());
      if (!seen.add(field.name().toLowerCase(Locale.ROOT))) {
        return Optional.of(
            "Iceberg's readers cannot tell " + name + " from a column that differs in case");
      }
      if (IcebergTypes.holding(field.type()).isEmpty()) {
        return Optional.of("Iceberg has no type for " + name + ", which is " + field.type());
      }
      if (partitionedBy.contains(field.name()) && field.type().is(Type.Kind.OTHER)) {
        return Optional.of(
            "an Iceberg sink cannot be partitioned by " + name + ", which is " + field.type());
      }
    }
    return Optional.empty();
  }

  Schema schema() {
    return schema;
  }

  PartitionSpec spec() {
    return spec;
  }

  /** Whether the table's files fit this layout. They do if only NOT NULL differs. */
  boolean fits(TableMetadata table) {
    return Columns.digest(schema).equals(Columns.digest(table.schema()))
        && spec.compatibleWith(table.spec());
  }

  /** The table, which must fit, with this layout's NOT NULLs. */
  TableMetadata adjust(TableMetadata table) {
    return schema.asStruct().equals(table.schema().asStruct())
        ? table
        : table.updateSchema(schema, table.lastColumnId());
  }

  /**
   * The same table with this layout, no rows and no history. Old partition specs could not stay:
   * Iceberg cannot open a table in which one of them names a column that is gone.
   */
  TableMetadata restart(TableMetadata table, FileIO io) {
    ObjectNode json = (ObjectNode) tree(TableMetadataParser.toJson(table));
    json.putArray("schemas").add(tree(SchemaParser.toJson(schema)));
    json.put("current-schema-id", schema.schemaId());
    json.put("last-column-id", Math.max(table.lastColumnId(), schema.highestFieldId()));
    json.putArray("partition-specs").add(tree(PartitionSpecParser.toJson(spec)));
    json.put("default-spec-id", spec.specId());
    json.put(
        "last-partition-id",
        spec.fields().stream()
            .mapToInt(PartitionField::fieldId)
            .reduce(table.lastAssignedPartitionId(), Math::max));
    json.putArray("sort-orders").add(tree(SortOrderParser.toJson(SortOrder.unsorted())));
    json.put("default-sort-order-id", SortOrder.unsorted().orderId());
    json.put("current-snapshot-id", -1);
    json.putObject("refs");
    json.putArray("snapshots");
    json.putArray("snapshot-log");
    return TableMetadataParser.fromJson(io, table.metadataFileLocation(), json.toString());
  }

  private static JsonNode tree(String json) {
    try {
      return JsonUtil.mapper().readTree(json);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
