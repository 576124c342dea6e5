package dev.surety.core.refute;

import dev.surety.core.plan.Interval;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/** A fixed list of values: booleans, intervals, and the texts of values of opaque types. */
final class Listed implements Assortment {
  private static final List<Interval> INTERVALS =
      List.of(
          new Interval(0, 1, 0),
          new Interval(0, 2, 0),
          new Interval(0, 0, 0),
          new Interval(0, -1, 0),
          new Interval(1, 0, 0),
          new Interval(0, 30, 0),
          new Interval(0, 0, 1),
          new Interval(0, 0, 3_600_000_000L),
          new Interval(0, 0, Fit.MICROS_PER_DAY),
          new Interval(Integer.MAX_VALUE, 0, 0));
  private static final String UUID = "00000000-0000-0000-0000-00000000000";
  private static final Map<String, List<String>> TEXTS =
      Map.of(
          "UUID", List.of(UUID + 1, UUID + 2, UUID + 3, UUID + 4, UUID + 5),
          "JSON", List.of("{}", "1", "2", "[]", "[1, 2]", "null", "\"a\""),
          "BLOB", List.of("a", "b", "c", "", "\\xFF"),
          "BIT", List.of("1", "0", "10", "11"),
          "BIGNUM", List.of("1", "2", "0", "-1"),
          "MAP", List.of("{}"),
          "TIME", List.of("12:00:00", "13:00:00", "00:00:00", "23:59:59"),
          "TIMESTAMP", List.of("2022-01-01", "2022-01-02", "2022-01-01 12:00:00"));
  private static final Pattern LIST = Pattern.compile("(.*)\\[(\\d{0,3})]", Pattern.DOTALL);
  private static final Pattern MEMBER =
      Pattern.compile(" ?(?:\"((?:[^\"]|\"\")*+)\"|(\\S+)) (.*)", Pattern.DOTALL);

  private final List<Literal> values;
  private final List<Literal> named;

  Listed(Type type, Usage usage) {
    if (type.is(Type.Kind.BOOLEAN)) {
      values = List.of(Literal.FALSE, Literal.TRUE);
    } else if (type.is(Type.Kind.INTERVAL)) {
      values = Lists.map(INTERVALS, interval -> new Literal(type, interval));
    } else {
      values = Lists.map(texts(type.sql(), usage), Literal::of);
    }
    // A text that the column meets need not be a value of its type, but for JSON made to measure.
    named =
        Lists.filter(
            usage.literals(),
            literal ->
                type.sql().equals("JSON")
                    ? String.valueOf(literal.value()).startsWith("{\"")
                    : literal.type().equals(type));
  }

  private static List<String> texts(String type, Usage usage) {
    Matcher list = LIST.matcher(type);
    if (list.matches()) {
      List<String> items = items(list.group(1), usage);
      if (!list.group(2).isEmpty()) {
        int length = Integer.parseInt(list.group(2));
        return Lists.map(items, item -> Collections.nCopies(length, item).toString());
      }
      String first = items.get(0);
      String second = items.get(1 % items.size());
      return Lists.concat(
          Lists.map(items, item -> "[" + item + "]"),
          Lists.map(
              List.of(
                  List.of(),
                  List.of(first, second),
                  List.of(second, first, first),
                  List.of(first, items.get(items.size() - 1))),
              Object::toString));
    }
    if (type.startsWith("ENUM(")) {
      return Lists.map(
          parts(type), label -> label.strip().replaceAll("^'|'$", "").replace("''", "'"));
    }
    return type.startsWith("STRUCT(")
        ? structs(parts(type), usage)
        : TEXTS.getOrDefault(type.split("[ _(]", 2)[0], List.of());
  }

  private static List<String> structs(List<String> members, Usage usage) {
    List<StringJoiner> structs = new ArrayList<>();
    for (int i = 0; i < 12; i++) {
      structs.add(new StringJoiner(", ", "{", "}"));
    }
    Random random = new Random(0);
    for (String member : members) {
      Matcher parsed = MEMBER.matcher(member);
      if (!parsed.matches()) {
        return List.of();
      }
      String name = parsed.group(1) == null ? parsed.group(2) : parsed.group(1);
      List<String> items = items(parsed.group(3), usage);
      for (StringJoiner struct : structs) {
        String item = struct == structs.get(0) ? items.get(0) : Assortment.oneOf(items, random);
        struct.add(quote(name.replace("\"\"", "\"")) + ": " + item);
      }
    }
    return Lists.map(structs, StringJoiner::toString);
  }

  /** A few values of a type, NULL last, as they are written inside a list or a struct. */
  private static List<String> items(String name, Usage usage) {
    Type type = Type.named(name);
    Assortment assortment = Assortment.of(type, usage);
    List<String> items = new ArrayList<>();
    for (List<Literal> some : List.of(assortment.plain(), assortment.named())) {
      for (Literal value : some.subList(0, Math.min(4, some.size()))) {
        String text = String.valueOf(LiteralText.cell(value));
        items.add(type.isNested() || text.matches("[\\w.-]+") ? text : quote(text));
      }
    }
    items.add("NULL");
    return items;
  }

  private static String quote(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }

  /** What stands between the outermost parentheses, split at its own commas. */
  private static List<String> parts(String type) {
    List<String> parts = new ArrayList<>();
    int start = type.indexOf('(') + 1;
    int depth = 0;
    char quote = 0;
    for (int i = start; i < type.length(); i++) {
      char next = type.charAt(i);
      if (quote != 0) {
        quote = next == quote ? 0 : quote;
      } else if (next == '\'' || next == '"') {
        quote = next;
      } else if (depth == 0 && (next == ',' || next == ')')) {
        parts.add(type.substring(start, i));
        start = i + 1;
      } else if (next == '(' || next == ')') {
        depth += next == '(' ? 1 : -1;
      }
    }
    return parts;
  }

  @Override
  public List<Literal> plain() {
    return values.subList(0, Math.min(4, values.size()));
  }

  @Override
  public List<Literal> named() {
    return named;
  }

  @Override
  public List<Literal> beside() {
    return values;
  }

  @Override
  public List<Literal> extreme() {
    return values;
  }

  @Override
  @Nullable
  public Literal any(Random random) {
    return values.isEmpty() ? null : Assortment.oneOf(values, random);
  }

  @Override
  public Step step(Random random) {
    int count = 1 + random.nextInt(Math.max(1, values.size() - 1));
    return value -> after(value, count);
  }

  @Override
  @Nullable
  public Literal after(Literal value, int count) {
    return values.isEmpty()
        ? null
        : values.get(Math.floorMod(values.indexOf(value) + count, values.size()));
  }

  @Override
  public List<Literal> rounded(Literal value) {
    return List.of();
  }
}
