package dev.surety.sql.bind;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns DuckDB's descriptions of types, in JSON or in text, into the plan's. */
final class Types {
  /** The type of a bare NULL. It never enters a plan. */
  static final Type UNTYPED = Type.named("\"NULL\"");

  private static final Pattern MISSING = Pattern.compile("Type with name (.+) does not exist");
  private static final List<String> COMMON_NAMES =
      List.of(
          ("BIGINT BLOB BOOLEAN DATE DECIMAL DOUBLE FLOAT HUGEINT INT INTEGER INTERVAL JSON NUMERIC "
                  + "REAL SMALLINT TEXT TIME TIMESTAMP TIMESTAMPTZ TINYINT UBIGINT UINTEGER UUID VARCHAR")
              .split(" "));

  private final Oracle oracle;
  private final Memo<String, Type> bySpelling = new Memo<>();

  /** An expression of each type that no CAST can name, since it holds a struct with no names. */
  private final Map<Type, String> unspellable = new ConcurrentHashMap<>();

  private final Map<Type, List<Type>> rowFields = new ConcurrentHashMap<>();

  Types(Oracle oracle) {
    this.oracle = oracle;
  }

  static Type inZone(Type type, String zone) {
    return type.is(Type.Kind.TIMESTAMPTZ) ? Type.timestampTz(zone) : type;
  }

  static boolean isCollated(Type type) {
    return type.is(Type.Kind.OTHER) && type.sql().contains(" COLLATE ");
  }

  /** The type that DuckDB reads {@code spelling} as. The text must be a type and nothing more. */
  Type named(String spelling, int position) {
    Type plain = Type.named(spelling);
    if (!plain.is(Type.Kind.OTHER) && !plain.is(Type.Kind.DECIMAL)) {
      return plain;
    }
    return bySpelling.get(
        spelling,
        unused -> {
          try {
            String query = "SELECT typeof(CAST(NULL AS " + spelling + "\n))";
            return Type.named(oracle.ask(List.of(), query).get(0).get(0));
          } catch (Oracle.Refusal e) {
            // DuckDB's own suggestion is often far off, as JSON for BIGNIT.
            Matcher missing = MISSING.matcher(String.valueOf(e.getMessage()));
            throw missing.find()
                ? Errors.unknown("type", missing.group(1), position, COMMON_NAMES)
                : Errors.ofDuckDb("unknown_type", e.getMessage(), position);
          }
        });
  }

  /** The type that a node of a syntax tree or a plan describes. */
  Type read(Node type, int position) {
    String id = type.text("id");
    if (id.equals("NULL")) {
      return UNTYPED;
    }
    if (!type.has("type_info")) {
      return named(id, position);
    }
    Node info = type.node("type_info");
    if (!info.alias().isEmpty()) {
      return named(Names.quote(info.alias()), position);
    }
    if (!info.text("collation").isEmpty()) {
      throw PlanException.unsupported("COLLATE", position);
    }
    switch (id) {
      case "DECIMAL":
        return Type.decimal(number(info, "width"), number(info, "scale"));
      case "UNBOUND":
        return named(Names.quote(info.text("name")), position);
      case "ENUM":
        return named("ENUM(" + list(info.texts("values"), LiteralText::quote) + ")", position);
      case "LIST":
      case "ARRAY":
        return listOf(part(info.node("child_type"), position), info.text("size"), position);
      case "MAP":
        List<Node> entry = info.node("child_type").node("type_info").nodes("child_types");
        return named(
            "MAP(" + list(entry, each -> part(each.node("second"), position).sql()) + ")",
            position);
      case "STRUCT":
      case "UNION":
        return struct(id, info.nodes("child_types"), position);
      default:
        return named(id, position);
    }
  }

  private Type part(Node type, int position) {
    Type read = read(type, position);
    return read.equals(UNTYPED) ? Type.INTEGER : read;
  }

  private Type listOf(Type element, String size, int position) {
    String spelling = element.sql() + "[" + size + "]";
    if (isSpellable(element)) {
      return named(spelling, position);
    }
    Type list = Type.named(spelling);
    unspellable.put(list, "[" + sample(element, position) + "]");
    return list;
  }

  private Type struct(String id, List<Node> all, int position) {
    // The first field of a union is its hidden tag.
    List<Node> fields = id.equals("UNION") ? all.subList(1, all.size()) : all;
    List<Type> types = Lists.map(fields, field -> part(field.node("second"), position));
    if (!fields.isEmpty() && fields.get(0).text("first").isEmpty()) {
      Type row = Type.named("STRUCT(" + list(types, Type::sql) + ")");
      rowFields.put(row, types);
      unspellable.put(row, "row(" + list(types, type -> sample(type, position)) + ")");
      return row;
    }
    if (!types.stream().allMatch(this::isSpellable)) {
      throw PlanException.unsupported("a row inside a struct", position);
    }
    List<String> parts =
        Lists.zip(fields, types, (field, type) -> Names.quote(field.text("first")) + " " + type);
    return named(id + "(" + String.join(", ", parts) + ")", position);
  }

  boolean isSpellable(Type type) {
    return !unspellable.containsKey(type);
  }

  /** The fields of a struct that has no names, as {@code (1, 'a')}; none for any other type. */
  List<Type> rowFields(Type type) {
    return rowFields.getOrDefault(type, List.of());
  }

  /** SQL for some value of a type. */
  String sample(Type type, int position) {
    if (isCollated(type)) {
      throw Collations.unsupported(position);
    }
    return unspellable.getOrDefault(type, "CAST(NULL AS " + type.sql() + ")");
  }

  /** The type of the elements of a list or an array, if it is one. */
  static Optional<Type> element(Type type) {
    String sql = type.sql();
    return sql.endsWith("]")
        ? Optional.of(Type.named(sql.substring(0, sql.lastIndexOf('['))))
        : Optional.empty();
  }

  /** The names of the fields of a struct; none for a row or any other type. */
  List<String> fieldNames(Type type) {
    String sql = type.sql();
    if (!sql.startsWith("STRUCT(") || !sql.endsWith(")") || !isSpellable(type)) {
      return List.of();
    }
    List<Token> body = Lists.filter(Lexer.tokens(sql), token -> token.depth() > 0);
    return Lists.map(Lexer.split(body, ",", 1), field -> field.get(0).name());
  }

  /** A constant of a syntax tree or a plan, unless it is of a type that has no literals. */
  Optional<Literal> literal(Node value, int position) {
    Type type = read(value.node("type"), position);
    if (value.flag("is_null")) {
      return Optional.of(Literal.nullOf(type));
    }
    if (type.isExact() || type.is(Type.Kind.DATE) || type.is(Type.Kind.TIMESTAMP)) {
      return Optional.of(new Literal(type, new BigDecimal(integer(value), type.scale())));
    }
    if (type.is(Type.Kind.DOUBLE)) {
      return Optional.of(new Literal(type, ((Number) value.get("value")).doubleValue()));
    }
    return type.is(Type.Kind.VARCHAR) || type.is(Type.Kind.BOOLEAN)
        ? Optional.of(new Literal(type, value.get("value")))
        : Optional.empty();
  }

  private static BigInteger integer(Node value) {
    if (value.get("value") instanceof BigInteger) {
      return (BigInteger) value.get("value");
    }
    Node halves = value.node("value");
    return ((BigInteger) halves.get("upper")).shiftLeft(64).add((BigInteger) halves.get("lower"));
  }

  private static int number(Node node, String field) {
    return node.has(field) ? Integer.parseInt(node.text(field)) : 0;
  }

  private static <T> String list(List<T> items, Function<T, String> spell) {
    return String.join(", ", Lists.map(items, spell));
  }
}
