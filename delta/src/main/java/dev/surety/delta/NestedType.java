package dev.surety.delta;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A list, map or struct type of DuckDB, taken apart. */
final class NestedType {
  /** What holds the parts. */
  enum Kind {
    LIST,
    MAP,
    STRUCT
  }

  private static final Pattern LIST = Pattern.compile("(?s)(.+)\\[\\d*]");
  private static final Pattern MAP_OR_STRUCT = Pattern.compile("(?s)(MAP|STRUCT)\\((.+)\\)");
  private static final Pattern MEMBER =
      Pattern.compile("(?s)(?:\"((?:[^\"]|\"\")*+)\"|([^ \"(]+)) (.+)");

  private final Kind kind;
  private final List<Column> parts;

  private NestedType(Kind kind, List<Column> parts) {
    this.kind = kind;
    this.parts = parts;
  }

  static Type list(Type element) {
    return Type.named(element + "[]");
  }

  static Type map(Type key, Type value) {
    return Type.named("MAP(" + key + ", " + value + ")");
  }

  static Type struct(List<Column> members) {
    List<String> spelt =
        Lists.map(members, member -> Names.quoteIfNeeded(member.name()) + " " + member.type());
    return Type.named("STRUCT(" + String.join(", ", spelt) + ")");
  }

  /** Empty for any other type, and for a struct whose members have no names. */
  static Optional<NestedType> of(Type type) {
    Matcher list = LIST.matcher(type.sql());
    if (list.matches()) {
      return Optional.of(new NestedType(Kind.LIST, List.of(unnamed(list.group(1)))));
    }
    Matcher outer = MAP_OR_STRUCT.matcher(type.sql());
    if (!outer.matches()) {
      return Optional.empty();
    }
    List<String> parts = split(outer.group(2));
    if (outer.group(1).equals("MAP")) {
      return Optional.of(new NestedType(Kind.MAP, Lists.map(parts, NestedType::unnamed)));
    }
    List<Column> members = new ArrayList<>();
    for (String part : parts) {
      Matcher member = MEMBER.matcher(part);
      if (!member.matches()) {
        return Optional.empty();
      }
      String name =
          member.group(1) == null ? member.group(2) : member.group(1).replace("\"\"", "\"");
      members.add(new Column(name, Type.named(member.group(3))));
    }
    return Optional.of(new NestedType(Kind.STRUCT, members));
  }

  private static Column unnamed(String type) {
    return new Column("part", Type.named(type));
  }

  /** Splits at the commas that are within neither brackets nor quotes. */
  private static List<String> split(String text) {
    List<String> parts = new ArrayList<>();
    int start = 0;
    int depth = 0;
    char quote = 0;
    for (int i = 0; i < text.length(); i++) {
      char each = text.charAt(i);
      if (quote != 0) {
        quote = each == quote ? 0 : quote;
      } else if (each == '"' || each == '\'') {
        quote = each;
      } else if (each == '(' || each == ')') {
        depth += each == '(' ? 1 : -1;
      } else if (each == ',' && depth == 0) {
        parts.add(text.substring(start, i).trim());
        start = i + 1;
      }
    }
    parts.add(text.substring(start).trim());
    return parts;
  }

  Kind kind() {
    return kind;
  }

  /** The element; the key and the value; or the members. */
  List<Column> parts() {
    return parts;
  }
}
