package dev.surety.sql.write;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Type;
import dev.surety.sql.write.Term.Level;
import java.math.BigDecimal;
import java.util.List;

/** Writes constants so that they have exactly their value and type. */
final class Literals {
  private static final int MAX_DIGITS = 38;

  private Literals() {}

  /** A literal that has its type when it stands alone. */
  static Term alone(Literal literal) {
    Type type = literal.type();
    String cell = LiteralText.cell(literal);
    if (cell == null) {
      return DuckDbDialect.typedNull(type);
    }
    if (type.is(Type.Kind.BOOLEAN)) {
      return Term.atom(LiteralText.sql(literal));
    }
    if (type.is(Type.Kind.VARCHAR)) {
      return text(cell);
    }
    if (type.is(Type.Kind.DATE) || type.is(Type.Kind.TIMESTAMP) || type.is(Type.Kind.INTERVAL)) {
      return Term.atom(type.sql() + " " + LiteralText.quote(cell));
    }
    if (type.is(Type.Kind.DOUBLE) && literal.number() != null && !cell.equals("-0.0")) {
      return signed(cell.contains("E") ? cell : cell + "e0");
    }
    return hasNaturalType(literal) ? bare(literal) : cast(literal);
  }

  /** A number or the like that keeps its type beside an operand of any other. */
  static Term cast(Literal literal) {
    String cell = String.valueOf(LiteralText.cell(literal));
    String value = canBeBare(literal) ? cell : LiteralText.quote(cell);
    return DuckDbDialect.cast("CAST", value, literal.type());
  }

  /** A number's digits, which take the type of the operand beside them if they fit it. */
  static Term bare(Literal literal) {
    return signed(String.valueOf(LiteralText.cell(literal)));
  }

  private static Term signed(String digits) {
    return Term.of(digits, digits.startsWith("-") ? Level.SIGN : Level.ATOM);
  }

  /** Whether its digits are read as an INTEGER, or as a DECIMAL that its own type holds. */
  static boolean canBeBare(Literal literal) {
    BigDecimal number = literal.number();
    Type type = literal.type();
    if (number == null || !type.isExact()) {
      return false;
    }
    return type.scale() == 0
        ? number.abs().compareTo(Type.INTEGER.max()) <= 0
        : digits(number) <= Math.min(type.precision(), MAX_DIGITS);
  }

  private static boolean hasNaturalType(Literal literal) {
    BigDecimal number = literal.number();
    Type type = literal.type();
    return number != null
        && canBeBare(literal)
        && (type.equals(Type.INTEGER) || (type.scale() > 0 && digits(number) == type.precision()));
  }

  /** The digits as they are written, with the zero of 0.5. */
  private static int digits(BigDecimal number) {
    return Math.max(number.precision(), number.scale() + 1);
  }

  /** A NUL would end the statement, so it is spelled as a call. */
  private static Term text(String value) {
    List<String> parts = Lists.map(List.of(value.split("\0", -1)), LiteralText::quote);
    return parts.size() == 1
        ? Term.atom(parts.get(0))
        : Term.atom("concat(" + String.join(", chr(0), ", parts) + ")");
  }
}
