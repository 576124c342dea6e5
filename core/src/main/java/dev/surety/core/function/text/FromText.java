package dev.surety.core.function.text;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Fault;
import dev.surety.core.function.Faults;
import dev.surety.core.function.Operands;
import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Range;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TextTheory;
import dev.surety.core.value.TypeTerms;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A cast from VARCHAR. CAST fails just where TRY_CAST is NULL, and otherwise equals it. */
public final class FromText implements Rule {
  /** The most digits of an integer that every DOUBLE, or FLOAT, holds exactly. */
  private static final int DOUBLE_DIGITS = 15;

  private static final int FLOAT_DIGITS = 7;
  private static final int MAX_DIGITS = 38;

  private final Cast cast;
  private final Type type;

  FromText(Cast cast) {
    this.cast = cast;
    this.type = cast.type();
  }

  /** Whether the type is one whose TRY_CAST is NULL just where its CAST fails. */
  static boolean reads(Type type) {
    return !type.is(Type.Kind.OTHER)
        || List.of("UUID", "TIME", "JSON", "BLOB").contains(type.sql())
        || (type.sql().startsWith("ENUM(") && !type.isNested());
  }

  @Override
  public Nulls nulls() {
    return cast.orNull() ? Nulls.STRICT_OR_MORE : Nulls.STRICT;
  }

  @Override
  public List<Fault> faults() {
    if (cast.orNull()) {
      return List.of();
    }
    return List.of(
        new Fault(
            FaultKind.FAILED_CAST,
            false,
            operands -> parse(operands).mayBeNull(),
            site -> attempt(site).isNull(),
            () -> Faults.castFails(cast)));
  }

  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    return parse(operands);
  }

  private ValueSet parse(List<ValueSet> operands) {
    return Operands.evaluate(operands, ValueSet.any(type), row -> parse(Texts.text(row.get(0))));
  }

  /** The value of a text in the plainest of the forms that DuckDB reads. */
  private Optional<Literal> parse(String text) {
    if (type.is(Type.Kind.BOOLEAN) && (text.equals("true") || text.equals("false"))) {
      return Optional.of(Literal.of(text.equals("true")));
    }
    if (!type.isNumeric() || !text.matches("-?[1-9][0-9]{0,36}|0")) {
      return Optional.empty();
    }
    BigDecimal number = new BigDecimal(text);
    return exactIntegers().contains(number)
        ? Optional.of(Literal.of(type, number))
        : Optional.empty();
  }

  /** The integers that the type holds, with none missing. */
  private Range exactIntegers() {
    if (type.isFloating()) {
      BigDecimal limit =
          BigDecimal.TEN.pow(type.is(Type.Kind.FLOAT) ? FLOAT_DIGITS : DOUBLE_DIGITS);
      return new Range(limit.negate(), limit);
    }
    return new Range(
        type.min().setScale(0, RoundingMode.DOWN), type.max().setScale(0, RoundingMode.DOWN));
  }

  @Override
  public Symbolic encode(Site site) {
    return Operands.amongLikely(site, attempt(site));
  }

  /** The TRY_CAST of a text, without its axioms. */
  public static Symbolic attempt(Formula formula, Type type, Term text) {
    return TypeTerms.unknown(formula, FromText.class, "parsed", ValueSet.any(type), List.of(text));
  }

  private Symbolic attempt(Site site) {
    TextTheory texts = Texts.theory(site);
    Term text = site.value(0);
    Symbolic result = attempt(site.formula(), type, text);
    if (type.hasRange()) {
      texts.characters().define(result.isNull(), () -> define(texts, text, result));
    }
    return result;
  }

  private void define(TextTheory texts, Term text, Symbolic result) {
    Formula formula = texts.formula();
    formula.axiom(text.eq(TextTheory.EMPTY).implies(result.isNull()));
    if (type.is(Type.Kind.BOOLEAN)) {
      formula.axiom(text.eq(texts.constant("true")).implies(result.isTrue()));
      formula.axiom(text.eq(texts.constant("false")).implies(result.isFalse()));
    } else if (type.isNumeric()) {
      defineNumber(texts, text, result);
    }
    texts.suggest(text, result.isPresent(), result.value(), this::write, ' ');
  }

  private void defineNumber(TextTheory texts, Term text, Symbolic result) {
    Formula formula = texts.formula();
    Range integers = exactIntegers();
    int digits = Numerals.digits(integers.magnitude());
    Term numeral =
        Numerals.isNumeral(texts, text, digits + 1).and(texts.length(text).le(MAX_DIGITS));
    Term value = Numerals.valueOf(formula, text);
    Term fits = value.between(Term.integer(integers.low()), Term.integer(integers.high()));
    // Some unsigned types refuse a minus sign even before a zero.
    Term signFits = type.min().signum() < 0 ? Term.TRUE : Numerals.isUnsigned(texts, text);
    Term scaled = value.times(Term.integer(BigDecimal.TEN.pow(type.scale())));
    formula.axiom(
        Term.all(numeral, fits, signFits)
            .implies(result.isPresent().and(result.value().eq(scaled))));
    formula.axiom(
        Numerals.isUnsigned(texts, text).and(result.isPresent()).implies(result.value().ge(0)));
    if (type.isExact()) {
      formula.axiom(numeral.and(fits.not()).implies(result.isNull()));
    }
    if (!type.is(Type.Kind.INTEGER)) {
      int whole = type.isFloating() ? MAX_DIGITS - 1 : type.precision() - type.scale();
      formula.axiom(
          isFraction(formula, text, whole)
              .implies(
                  result
                      .isPresent()
                      .and(
                          result.value().between(Term.of(0), TypeTerms.number(type, type.max())))));
    }
    texts.suggest(text, Numerals.isUnsigned(texts, text), value, BigDecimal::toPlainString, '0');
  }

  /** That the text is digits around a point, and too few to overflow even when rounded up. */
  private Term isFraction(Formula formula, Term text, int whole) {
    List<Term> ways = new ArrayList<>();
    if (type.isFloating()) {
      ways.add(TextPattern.ofRegex("[0-9]{1," + whole + "}(\\.[0-9]+)?").holds(formula, text));
    } else if (whole > 0 && type.scale() > 0) {
      ways.add(
          TextPattern.ofRegex("[0-9]{1," + whole + "}\\.[0-9]{1," + type.scale() + "}")
              .holds(formula, text));
    }
    return Term.any(ways);
  }

  private String write(BigDecimal number) {
    BigDecimal value = number.movePointLeft(type.scale());
    if (value.abs().compareTo(type.max()) > 0) {
      return Term.real(number).equals(TypeTerms.NAN) ? "nan" : number.signum() > 0 ? "inf" : "-inf";
    }
    return Objects.requireNonNull(LiteralText.cell(Literal.of(type, value)));
  }
}
