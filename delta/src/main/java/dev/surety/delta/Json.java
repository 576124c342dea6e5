package dev.surety.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.surety.core.plan.Lists;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import javax.annotation.Nullable;

/** A JSON object. It rests on Jackson's parser alone, since a mapper is slow to start. */
final class Json {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .build();

  /** Each is a String, a BigDecimal, a Boolean, a List, a Json or null. */
  private final Map<String, Object> members;

  private Json(Map<String, Object> members) {
    this.members = members;
  }

  /** Each value is text, a number, a Boolean, a List, a Json or null. */
  static Json of(Map<String, ?> members) {
    return new Json(new TreeMap<>(members));
  }

  /** The objects that follow one another in {@code text}. */
  static List<Json> readAll(byte[] text) {
    try (JsonParser parser = FACTORY.createParser(text)) {
      List<Json> objects = new ArrayList<>();
      while (parser.nextToken() != null) {
        objects.add(as(Json.class, value(parser), "an object"));
      }
      return objects;
    } catch (IOException e) {
      throw new IllegalArgumentException("it is not valid JSON", e);
    }
  }

  static Json read(String text) {
    List<Json> objects = readAll(text.getBytes(UTF_8));
    return as(Json.class, objects.size() == 1 ? objects.get(0) : null, "an object");
  }

  @Nullable
  private static Object value(JsonParser parser) throws IOException {
    switch (parser.currentToken()) {
      case START_OBJECT:
        Map<String, Object> members = new LinkedHashMap<>();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
          parser.nextToken();
          members.put(name, value(parser));
        }
        return new Json(members);
      case START_ARRAY:
        List<Object> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(value(parser));
        }
        return items;
      case VALUE_NUMBER_INT:
      case VALUE_NUMBER_FLOAT:
        return parser.isNaN() ? parser.getText() : parser.getDecimalValue();
      case VALUE_TRUE:
      case VALUE_FALSE:
        return parser.getBooleanValue();
      case VALUE_NULL:
        return null;
      default:
        return parser.getText();
    }
  }

  private static <T> T as(Class<T> kind, @Nullable Object value, String what) {
    if (value == null || !kind.isInstance(value)) {
      throw new IllegalArgumentException(what + " is missing or malformed");
    }
    return kind.cast(value);
  }

  @Nullable
  Object get(String name) {
    return members.get(name);
  }

  boolean has(String name) {
    return members.get(name) != null;
  }

  String text(String name) {
    return as(String.class, get(name), name);
  }

  long number(String name) {
    return as(BigDecimal.class, get(name), name).longValue();
  }

  boolean isFalse(String name) {
    return Boolean.FALSE.equals(get(name));
  }

  /** One that is missing is empty. */
  Json object(String name) {
    return has(name) ? as(Json.class, get(name), name) : of(Map.of());
  }

  /** One that is missing is empty. */
  <T> List<T> list(String name, Class<T> kind) {
    List<?> items = has(name) ? as(List.class, get(name), name) : List.of();
    return Lists.map(items, item -> as(kind, item, name));
  }

  /** The members that are not null, as text. */
  Map<String, String> texts() {
    Map<String, String> texts = new TreeMap<>();
    members.forEach((name, value) -> texts.compute(name, (k, v) -> Objects.toString(value, null)));
    return texts;
  }

  Json with(String name, Object value) {
    Map<String, Object> changed = new LinkedHashMap<>(members);
    changed.put(name, value);
    return new Json(changed);
  }

  /** The object on one line. */
  @Override
  public String toString() {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(text)) {
      write(this, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(@Nullable Object value, JsonGenerator out) throws IOException {
    if (value instanceof Json) {
      out.writeStartObject();
      for (Map.Entry<String, Object> member : ((Json) value).members.entrySet()) {
        out.writeFieldName(member.getKey());
        write(member.getValue(), out);
      }
      out.writeEndObject();
    } else if (value instanceof List) {
      out.writeStartArray();
      for (Object item : (List<?>) value) {
        write(item, out);
      }
      out.writeEndArray();
    } else {
      out.writeObject(value);
    }
  }
}
