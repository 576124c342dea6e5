package dev.surety.duckdb.table;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Type;
import dev.surety.sql.bind.Lexer;
import dev.surety.sql.bind.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A type taken apart into the types that it is made of. */
public final class TypeTree {
  /** What holds the parts. */
  public enum Form {
    LEAF,
    LIST,
    MAP,
    STRUCT,
    UNION
  }

  public final Type type;
  public final Form form;
  public final List<TypeTree> parts;

  /** The parts' names, quoted as needed. A struct such as {@code (1, 'a')} has none. */
  public final List<String> names;

  private TypeTree(Type type, Form form, List<String> names, List<String> parts) {
    this.type = type;
    this.form = form;
    this.names = List.copyOf(names);
    this.parts = Lists.map(parts, part -> of(Type.named(part)));
  }

  public static TypeTree of(Type type) {
    String sql = type.sql();
    if (sql.endsWith("]")) {
      return new TypeTree(
          type, Form.LIST, List.of(), List.of(sql.substring(0, sql.lastIndexOf('['))));
    }
    if (!sql.matches("(?s)(MAP|STRUCT|UNION)\\(.*")) {
      return new TypeTree(type, Form.LEAF, List.of(), List.of());
    }
    Form form = Form.valueOf(sql.substring(0, sql.indexOf('(')));
    String body = sql.substring(sql.indexOf('(') + 1, sql.length() - 1);
    List<String> names = new ArrayList<>();
    List<String> parts = new ArrayList<>();
    for (List<Token> part : Lexer.split(Lexer.tokens(body), ",", 0)) {
      boolean named = part.size() > 1 && Stream.of("(", "[", "WITH").noneMatch(part.get(1)::is);
      if (named) {
        names.add(Lexer.span(body, part.subList(0, 1)));
      }
      parts.add(Lexer.span(body, part.subList(named ? 1 : 0, part.size())));
    }
    return new TypeTree(type, form, names, parts);
  }

  List<Type> leaves() {
    return form == Form.LEAF ? List.of(type) : Lists.flatMap(parts, TypeTree::leaves);
  }

  /** Whether it holds a union or a struct without names, neither of which Parquet has. */
  public boolean isIrregular() {
    return form == Form.UNION
        || (form == Form.STRUCT && names.isEmpty())
        || parts.stream().anyMatch(TypeTree::isIrregular);
  }

  /**
   * The type with other leaves, and made of lists, maps and named structs alone. A union becomes a
   * struct of its members and then its tag.
   */
  Type withLeaves(UnaryOperator<Type> leaf) {
    List<String> inner = Lists.map(parts, part -> part.withLeaves(leaf).sql());
    switch (form) {
      case LEAF:
        return leaf.apply(type);
      case LIST:
        return Type.named(inner.get(0) + "[]");
      case MAP:
        return Type.named("MAP(" + String.join(", ", inner) + ")");
      default:
        boolean keepsNames = form == Form.STRUCT && !names.isEmpty();
        return Type.named(
            "STRUCT("
                + Sql.list(
                    inner.size(), i -> (keepsNames ? names.get(i) : "f" + i) + " " + inner.get(i))
                + (form == Form.UNION ? ", tag VARCHAR)" : ")"));
    }
  }
}
