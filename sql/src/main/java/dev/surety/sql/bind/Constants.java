package dev.surety.sql.bind;

import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Interval;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Type;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/** Computes constants: in Java where the answer is plain, and by DuckDB otherwise. */
final class Constants {
  private static final int BATCH = 500;
  private static final int LONGEST_SQL = 4_000;
  private static final Pattern INTEGER = Pattern.compile("-?\\d{1,38}");
  private static final Pattern DAY = Pattern.compile("[1-9]\\d{3}-\\d\\d-\\d\\d");
  private static final BigDecimal MICROS_PER_DAY = BigDecimal.valueOf(86_400_000_000L);
  private static final Set<String> SYNTAX =
      Builtins.words("= <> < <= > >= and or not is_null is_not_distinct_from in coalesce");

  private final Oracle oracle;
  private final Memo<List<Object>, List<Optional<Literal>>> values =
      new Memo<>(key -> 256 * key.size());

  Constants(Oracle oracle) {
    this.oracle = oracle;
  }

  /** SQL for a literal, of exactly its type wherever it stands. */
  static String sql(Literal literal) {
    String cell = LiteralText.cell(literal);

    return "CAST(" + (cell == null ? "NULL" : text(cell)) + " AS " + literal.type() + ")";
  }

  /** SQL for a term that is a small constant. */
  static Optional<String> sql(Term term) {
    if (term.isUntyped()) {
      return Optional.of("NULL");
    }
    if (term.adapts()) {
      Literal literal = (Literal) term.expr();
      String cell = String.valueOf(LiteralText.cell(literal));
      return Optional.of("(" + (literal.type().isExact() ? cell : text(cell)) + ")");
    }
    StringBuilder out = new StringBuilder();
    return write(term.expr(), out) ? Optional.of(out.toString()) : Optional.empty();
  }

  private static String text(String value) {
    return LiteralText.quote(value).replace("\0", "' || chr(0) || '");
  }

  private static boolean write(Expr expr, StringBuilder out) {
    List<String> template;
    if (expr instanceof Literal) {
      template = List.of(sql((Literal) expr));
    } else if (expr instanceof Cast) {
      template =
          List.of(((Cast) expr).orNull() ? "TRY_CAST(" : "CAST(", " AS " + expr.type() + ")");
    } else if (expr instanceof Call && isPlainFunction(((Call) expr).name())) {
      Call call = (Call) expr;
      template = Templates.orPlain(call.template(), call.name(), call.operands().size());
    } else {
      return false;
    }
    out.append(template.get(0));
    for (int i = 1; i < template.size(); i++) {
      if (out.length() > LONGEST_SQL || !write(expr.operands().get(i - 1), out)) {
        return false;
      }
      out.append(template.get(i));
    }
    return true;
  }

  private static boolean isPlainFunction(String name) {
    return !SYNTAX.contains(name) && !Builtins.isVolatile(name);
  }

  /** Each literal as {@code type}; empty where the cast fails, or the type has no literals. */
  List<Optional<Literal>> cast(List<Literal> literals, Type type, String zone) {
    List<Optional<Literal>> results = new ArrayList<>();
    List<Integer> open = new ArrayList<>();
    for (Literal literal : literals) {
      Optional<Literal> plain = Optional.ofNullable(castPlainly(literal, type));
      if (plain.isEmpty() && !type.is(Type.Kind.OTHER)) {
        open.add(results.size());
      }
      results.add(plain);
    }
    for (int from = 0; from < open.size(); from += BATCH) {
      List<Integer> batch = open.subList(from, Math.min(open.size(), from + BATCH));
      List<Optional<Literal>> answers =
          evaluate(Lists.map(batch, index -> sql(literals.get(index))), type, zone);
      for (int i = 0; i < batch.size(); i++) {
        results.set(batch.get(i), answers.get(i));
      }
    }
    return results;
  }

  @Nullable
  private static Literal castPlainly(Literal literal, Type type) {
    Object value = literal.value();
    Type from = literal.type();
    if (value == null) {
      return Literal.nullOf(type);
    }
    if (value instanceof String) {
      return parsePlainly((String) value, type);
    }
    BigDecimal number = literal.number();
    if (number == null || !from.isNumeric()) {
      return null;
    }
    boolean whole = number.signum() == 0 || number.stripTrailingZeros().scale() <= 0;
    if (type.isExact() && (from.isExact() || (whole && type.is(Type.Kind.INTEGER)))) {
      return exactly(number, type);
    }
    // Both parts of the quotient are exact in a double, so DuckDB's one division rounds as this.
    if (type.is(Type.Kind.DOUBLE)
        && from.isExact()
        && number.precision() < 16
        && from.scale() < 16) {
      return new Literal(type, number.unscaledValue().doubleValue() / Math.pow(10, number.scale()));
    }
    return null;
  }

  @Nullable
  private static Literal parsePlainly(String text, Type type) {
    if (type.is(Type.Kind.BOOLEAN) && (text.equals("t") || text.equals("f"))) {
      return Literal.of(text.equals("t"));
    }
    if (type.isExact() && INTEGER.matcher(text).matches()) {
      return exactly(new BigDecimal(text), type);
    }
    if ((type.is(Type.Kind.DATE) || type.is(Type.Kind.TIMESTAMP)) && DAY.matcher(text).matches()) {
      try {
        LocalDate date =
            LocalDate.of(
                Integer.parseInt(text, 0, 4, 10),
                Integer.parseInt(text, 5, 7, 10),
                Integer.parseInt(text, 8, 10, 10));
        BigDecimal days = BigDecimal.valueOf(date.toEpochDay());
        return new Literal(type, type.is(Type.Kind.DATE) ? days : days.multiply(MICROS_PER_DAY));
      } catch (DateTimeException e) {
        return null;
      }
    }
    return null;
  }

  /** The number in an exact type, or null if it does not fit without rounding. */
  @Nullable
  static Literal exactly(BigDecimal number, Type type) {
    boolean fits =
        number.stripTrailingZeros().scale() <= type.scale()
            && number.compareTo(type.min()) >= 0
            && number.compareTo(type.max()) <= 0;
    return fits ? new Literal(type, number) : null;
  }

  /** DuckDB's value of each constant as {@code type}; empty where it is NULL or fails. */
  List<Optional<Literal>> evaluate(List<String> constants, Type type, String zone) {
    return values.get(List.of(constants, type, zone), unused -> ask(constants, type, zone));
  }

  private List<Optional<Literal>> ask(List<String> constants, Type type, String zone) {
    String rows =
        String.join(", ", Lists.map(constants, sql -> "(TRY_CAST(" + sql + " AS " + type + "))"));
    String query = "SELECT " + encoding(type) + " FROM (VALUES " + rows + ") t(v)";
    // The first use of a time zone is slow, so it is set only where it may matter.
    List<String> setup = query.contains("TIME ZONE") ? List.of(setZone(zone)) : List.of();
    try {
      return Lists.map(
          oracle.ask(setup, query),
          row -> Optional.ofNullable(row.get(0)).map(text -> decode(text, type)));
    } catch (Oracle.Refusal e) {
      return Collections.nCopies(constants.size(), Optional.empty());
    }
  }

  static String setZone(String zone) {
    return "SET TimeZone = " + LiteralText.quote(zone);
  }

  private static String encoding(Type type) {
    if (type.isTemporal()) {
      return "CASE WHEN isfinite(v) THEN "
          + (type.is(Type.Kind.DATE) ? "(v - DATE '1970-01-01')" : "epoch_us(v)")
          + "::VARCHAR ELSE v::VARCHAR END";
    }
    if (type.is(Type.Kind.INTERVAL)) {
      return "(year(v) * 12 + month(v)) || ' ' || day(v) || ' ' "
          + "|| ((hour(v) * 60 + minute(v)) * 60000000 + microsecond(v))";
    }
    return type.isFloating() ? "v::DOUBLE::VARCHAR" : "v::VARCHAR";
  }

  private static Literal decode(String text, Type type) {
    switch (type.kind()) {
      case BOOLEAN:
        return Literal.of(text.equals("true"));
      case VARCHAR:
        return Literal.of(text);
      case FLOAT:
      case DOUBLE:
        return new Literal(
            type, Double.valueOf(text.replace("inf", "Infinity").replace("nan", "NaN")));
      case INTERVAL:
        String[] parts = text.split(" ", -1);
        return new Literal(
            type,
            new Interval(
                Integer.parseInt(parts[0]), Integer.parseInt(parts[1]), Long.parseLong(parts[2])));
      default:
        if (text.endsWith("infinity")) {
          return new Literal(type, text.startsWith("-") ? type.min() : type.max());
        }
        return new Literal(type, new BigDecimal(text));
    }
  }
}
