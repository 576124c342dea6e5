package dev.surety.sql.bind;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.surety.core.plan.Expr;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;

/** Reads and writes the JSON in which DuckDB gives its trees. */
final class Json {
  private static final JsonFactory FACTORY =
      JsonFactory.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  private final JsonParser parser;
  private final IntUnaryOperator positions;

  private Json(JsonParser parser, IntUnaryOperator positions) {
    this.parser = parser;
    this.positions = positions;
  }

  /**
   * Reads a tree. Its numbers become BigIntegers and Doubles.
   *
   * @param positions turns DuckDB's offsets into ours
   */
  static Node read(String json, IntUnaryOperator positions) {
    try (JsonParser parser = FACTORY.createParser(json)) {
      parser.nextToken();
      return new Json(parser, positions).object(0, Expr.NOWHERE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A node with no position takes that of its first part, or else that of its parent. */
  private Node object(int depth, int outerPosition) throws IOException {
    if (depth > Limits.NESTING) {
      throw Limits.tooDeep(outerPosition);
    }
    Map<String, Object> fields = new LinkedHashMap<>();
    int position = Expr.NOWHERE;
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      if (parser.nextToken() == JsonToken.VALUE_NULL) {
        continue;
      }
      if (name.equals("query_location")) {
        if (parser.getNumberType() == JsonParser.NumberType.INT) {
          position = positions.applyAsInt(parser.getIntValue());
        }
        continue;
      }
      Object value = value(depth, position == Expr.NOWHERE ? outerPosition : position);
      fields.put(name, value);
      if (position == Expr.NOWHERE && fields.containsKey("class")) {
        position = firstPosition(value);
      }
    }
    return new Node(fields, position == Expr.NOWHERE ? outerPosition : position);
  }

  private static int firstPosition(Object value) {
    if (value instanceof List && !((List<?>) value).isEmpty()) {
      return firstPosition(((List<?>) value).get(0));
    }
    return value instanceof Node ? ((Node) value).position() : Expr.NOWHERE;
  }

  private Object value(int depth, int position) throws IOException {
    switch (parser.currentToken()) {
      case START_OBJECT:
        return object(depth + 1, position);
      case START_ARRAY:
        List<Object> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(value(depth, position));
        }
        return items;
      case VALUE_NUMBER_INT:
        return parser.getBigIntegerValue();
      case VALUE_NUMBER_FLOAT:
        return parser.getDoubleValue();
      case VALUE_TRUE:
      case VALUE_FALSE:
        return parser.getBooleanValue();
      default:
        return parser.getText();
    }
  }

  /** Writes a tree that was read, for DuckDB to read back. */
  static String write(Node node) {
    StringWriter text = new StringWriter();
    try (JsonGenerator generator = FACTORY.createGenerator(text)) {
      write(node, generator);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(Object value, JsonGenerator out) throws IOException {
    if (value instanceof Node) {
      out.writeStartObject();
      for (Map.Entry<String, Object> field : ((Node) value).fields().entrySet()) {
        out.writeFieldName(field.getKey());
        write(field.getValue(), out);
      }
      out.writeEndObject();
    } else if (value instanceof List) {
      out.writeStartArray();
      for (Object item : (List<?>) value) {
        write(item, out);
      }
      out.writeEndArray();
    } else if (value instanceof String) {
      out.writeString((String) value);
    } else {
      out.writeRawValue(value.toString());
    }
  }
}
