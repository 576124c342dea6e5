package dev.surety.delta;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Type;
import dev.surety.duckdb.table.TypeTree;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Delta's types and DuckDB's. A Delta type is its name, or a {@link Json} if it is nested. */
final class DeltaTypes {
  private static final Type BLOB = Type.named("BLOB");
  private static final Pattern DECIMAL = Pattern.compile("decimal\\((\\d+), *(\\d+)\\)");
  private static final Pattern NEEDS_MAPPING = Pattern.compile("[ ,;{}()\n\t=]");
  private static final Map<String, Type> SIMPLE =
      Map.ofEntries(
          Map.entry("boolean", Type.BOOLEAN),
          Map.entry("byte", Type.TINYINT),
          Map.entry("short", Type.SMALLINT),
          Map.entry("integer", Type.INTEGER),
          Map.entry("long", Type.BIGINT),
          Map.entry("float", Type.FLOAT),
          Map.entry("double", Type.DOUBLE),
          Map.entry("string", Type.VARCHAR),
          Map.entry("binary", BLOB),
          Map.entry("date", Type.DATE),
          Map.entry("timestamp", Type.TIMESTAMPTZ));

  /** A timestamp without a zone needs a later protocol, so it is stored as that time in UTC. */
  private static final Map<Type, String> STAND_INS =
      Map.of(
          Type.TIMESTAMP,
          "timestamp",
          Type.UTINYINT,
          "short",
          Type.USMALLINT,
          "integer",
          Type.UINTEGER,
          "long",
          Type.UBIGINT,
          "decimal(20,0)");

  private DeltaTypes() {}

  /** The type of a member of a schema, such as a field's {@code type}. */
  static Type read(Json owner, String member) {
    if (owner.get(member) instanceof String) {
      return simple(owner.text(member));
    }
    Json type = owner.object(member);
    switch (type.text("type")) {
      case "array":
        return Type.named(read(type, "elementType") + "[]");
      case "map":
        return Type.named("MAP(" + read(type, "keyType") + ", " + read(type, "valueType") + ")");
      case "struct":
        List<String> members =
            Lists.map(
                type.list("fields", Json.class),
                field -> Names.quoteIfNeeded(field.text("name")) + " " + read(field, "type"));
        if (members.isEmpty()) {
          throw new UnsupportedFeature("a struct with no fields");
        }
        return Type.named("STRUCT(" + String.join(", ", members) + ")");
      default:
        throw new UnsupportedFeature("the type " + type.text("type"));
    }
  }

  private static Type simple(String name) {
    Matcher decimal = DECIMAL.matcher(name);
    if (decimal.matches()) {
      return Type.decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
    }
    // A column of type void holds only NULLs and is in no file. DuckDB calls those INTEGER.
    Type type = name.equals("void") ? Type.INTEGER : SIMPLE.get(name);
    if (type == null) {
      throw new UnsupportedFeature("the type " + name);
    }
    return type;
  }

  /** The Delta type that holds every value of {@code type}, at protocol (1, 2). */
  static Optional<Object> write(Type type) {
    if (type.is(Type.Kind.DECIMAL)) {
      return Optional.of("decimal(" + type.precision() + "," + type.scale() + ")");
    }
    for (Map.Entry<String, Type> simple : SIMPLE.entrySet()) {
      if (simple.getValue().sql().equals(type.sql())) {
        return Optional.of(simple.getKey());
      }
    }
    return STAND_INS.containsKey(type)
        ? Optional.of(STAND_INS.get(type))
        : writeNested(TypeTree.of(type));
  }

  private static Optional<Object> writeNested(TypeTree tree) {
    List<String> names =
        Lists.map(tree.names, name -> name.replaceAll("^\"|\"\\z", "").replace("\"\"", "\""));
    List<Optional<Object>> written = Lists.map(tree.parts, part -> write(part.type));
    if (tree.form == TypeTree.Form.LEAF
        || tree.isIrregular()
        || written.contains(Optional.empty())
        || !names.stream().allMatch(DeltaTypes::isLegalName)) {
      return Optional.empty();
    }
    List<Object> parts = Lists.map(written, Optional::orElseThrow);
    switch (tree.form) {
      case LIST:
        return Optional.of(
            Json.of(Map.of("type", "array", "elementType", parts.get(0), "containsNull", true)));
      case MAP:
        return Optional.of(
            Json.of(Map.of("type", "map", "keyType", parts.get(0), "valueType", parts.get(1)))
                .with("valueContainsNull", true));
      default:
        return Optional.of(struct(Lists.zip(names, parts, DeltaTypes::field)));
    }
  }

  static Json struct(List<Json> fields) {
    return Json.of(Map.of("type", "struct", "fields", fields));
  }

  static Json field(String name, Object type) {
    return Json.of(
        Map.of("name", name, "type", type, "nullable", true, "metadata", Json.of(Map.of())));
  }

  /** Any other name needs column mapping. */
  static boolean isLegalName(String name) {
    return !name.isEmpty() && !NEEDS_MAPPING.matcher(name).find();
  }
}
