package dev.surety.internal.project;

import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Type;
import dev.surety.internal.yaml.YamlNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;

/** The value of a {@code $name}. */
public final class Param {
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
  private static final int DECIMAL_DIGITS = 38;

  private final Literal value;

  private Param(Literal value) {
    this.value = value;
  }

  /** A number, a boolean or NULL if it looks like one, and otherwise text. */
  static Param bare(String text) {
    String word = Names.fold(text);
    if (word.equals("true") || word.equals("false")) {
      return new Param(Literal.of(word.equals("true")));
    }
    if (word.equals("null")) {
      return new Param(Literal.nullOf(Type.INTEGER));
    }
    return new Param(NUMBER.matcher(text).matches() ? number(word) : Literal.of(text));
  }

  static Param of(YamlNode node, String what) {
    String text = node.scalar(what).text();
    if (node.isNull()) {
      return bare("null");
    }
    return node.isPlain() ? bare(text) : new Param(Literal.of(text));
  }

  /** Of the type that the same digits have in SQL. */
  private static Literal number(String text) {
    if (!text.contains("e")) {
      BigDecimal number = new BigDecimal(text);
      int digits = text.replaceAll("\\D", "").length();
      if (text.contains(".") && digits <= DECIMAL_DIGITS) {
        return Literal.of(Type.decimal(digits, number.scale()), number);
      }
      for (Type type : List.of(Type.INTEGER, Type.BIGINT, Type.HUGEINT)) {
        if (!text.contains(".") && number.abs().compareTo(type.max()) <= 0) {
          return Literal.of(type, number);
        }
      }
    }
    return new Literal(Type.DOUBLE, Double.valueOf(text));
  }

  /** Another value for the same name. Text stays text, so that 007 can replace a code. */
  Param overridden(String other) {
    return value.type().is(Type.Kind.VARCHAR) ? new Param(Literal.of(other)) : bare(other);
  }

  public Literal value() {
    return value;
  }
}
