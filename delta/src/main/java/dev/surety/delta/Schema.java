package dev.surety.delta;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Type;
import dev.surety.core.store.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** The columns of a table, and those by which it is partitioned. */
final class Schema {
  private final String text;
  private final List<Field> fields;
  private final List<Field> partitions;

  Schema(Json metadata) {
    text = textOf(metadata);
    fields =
        Lists.map(
            Json.read(metadata.text("schemaString")).list("fields", Json.class),
            field ->
                new Field(
                    field.text("name"),
                    DeltaTypes.read(field, "type"),
                    field.isFalse("nullable"),
                    OptionalInt.empty()));
    partitions = Lists.map(metadata.list("partitionColumns", String.class), this::partition);
  }

  private static String textOf(Json metadata) {
    return metadata.text("schemaString") + metadata.list("partitionColumns", String.class);
  }

  private Field partition(String name) {
    return fields.stream()
        .filter(field -> field.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () -> new IllegalArgumentException("it is partitioned by no such column as " + name));
  }

  /** The schema of later metadata, which is this one unless it has changed. */
  Schema after(Json metadata) {
    return textOf(metadata).equals(text) ? this : new Schema(metadata);
  }

  List<Field> fields() {
    return fields;
  }

  List<Field> partitions() {
    return partitions;
  }

  List<String> partitionedBy() {
    return Lists.map(partitions, Field::name);
  }

  /** Why the files of this schema do not hold the same rows under a later one. */
  Optional<String> brokenBy(Schema later) {
    if (later == this) {
      return Optional.empty();
    }
    if (!partitionedBy().equals(later.partitionedBy())) {
      return Optional.of("its partitioning changed");
    }
    Map<String, Type> types = new HashMap<>();
    later.fields.forEach(field -> types.put(field.name(), field.type()));
    return fields.stream()
        .filter(field -> !field.type().equals(types.get(field.name())))
        .findFirst()
        .map(
            field ->
                "its column "
                    + field.name()
                    + (types.containsKey(field.name()) ? " changed its type" : " was dropped"));
  }

  /** The {@code schemaString} of these columns, which must have Delta's types. */
  static String write(List<Field> fields) {
    return DeltaTypes.struct(
            Lists.map(
                fields,
                field ->
                    DeltaTypes.field(field.name(), DeltaTypes.write(field.type()).orElseThrow())
                        .with("nullable", !field.required())))
        .toString();
  }
}
