package dev.surety.core.function.time;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Operands;
import dev.surety.core.function.Site;
import dev.surety.core.function.text.Numerals;
import dev.surety.core.function.text.TextPattern;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Range;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import javax.annotation.Nullable;

/** A date or timestamp as text: by {@code strftime}, or with no format by a cast. */
final class Formatted extends TimeRule {
  private static final String DATE = "%Y-%m-%d";

  private final int operand;
  private final boolean isCast;
  private final TimeFormat format;

  Formatted(Expr expr, int operand, @Nullable TimeFormat format) {
    super(expr, AtInfinity.UNKNOWN);
    this.operand = operand;
    this.isCast = format == null;
    this.format = format != null ? format : new TimeFormat(DATE);
  }

  @Nullable
  @Override
  FaultKind faultKind() {
    return type(operand).is(Type.Kind.DATE) && isCast ? null : FaultKind.OVERFLOW;
  }

  @Override
  ValueSet anyResult() {
    return ValueSet.of(Type.VARCHAR, isCast ? Range.of(8, 48) : Range.of(0, ValueSet.MAX_LENGTH));
  }

  @Override
  ValueSet results(List<ValueSet> operands) {
    return format.isNumeric() && Operands.liesIn(operands.get(operand), fourDigitYears())
        ? ValueSet.of(Type.VARCHAR, pattern().lengths())
        : anyResult();
  }

  private Range fourDigitYears() {
    Range years = Operands.range(ValueSet.anyInput(type(operand)));
    BigDecimal drift = BigDecimal.valueOf(Times.isZoned(type(operand)) ? Times.ZONE_DRIFT : 0);
    return new Range(years.low().add(drift), years.high().subtract(drift));
  }

  private TextPattern pattern() {
    if (!isCast || type(operand).is(Type.Kind.DATE)) {
      return format.pattern();
    }
    String rest = type(operand).is(Type.Kind.TIMESTAMP) ? "[.0-9]{0,7}" : "[-+.:0-9]{3,16}";
    return TextPattern.ofRegex("\\d{4}-\\d{2}-\\d{2} \\d{2}:\\d{2}:\\d{2}" + rest);
  }

  @Override
  public Symbolic encode(Site site) {
    Symbolic result = super.encode(site);
    Formula formula = site.formula();
    Type type = type(operand);
    Term text = result.value();
    Term usual = Operands.liesIn(site, operand, fourDigitYears());
    if (format.isNumeric()) {
      formula.axiom(usual.implies(pattern().holds(formula, text)));
    }
    if (isCast && !Times.isZoned(type)) {
      Term time = formula.apply(List.of("read", type), "read", TermSort.INT, List.of(text));
      formula.axiom(areOrdinary(site).implies(time.eq(site.value(operand))));
    } else if (!isCast && format.isNumeric() && !Times.isZoned(type)) {
      formula.axiom(usual.implies(tellsFields(site, text)));
    }
    return result;
  }

  /** The fields determine the text, and the text the fields. */
  private Term tellsFields(Site site, Term text) {
    Formula formula = site.formula();
    Term time = site.value(operand);
    Term style = site.value(1 - operand);
    List<Term> values =
        Lists.map(
            format.fields(),
            field ->
                field.of(
                    Calendar.of(formula),
                    Times.day(type(operand), time),
                    Times.timeOfDay(type(operand), time)));
    List<Term> truths = new ArrayList<>();
    truths.add(
        text.eq(
            formula.apply(
                "written", "written", TermSort.REAL, Lists.concat(List.of(style), values))));
    for (int i = 0; i < values.size(); i++) {
      truths.add(values.get(i).eq(formula.apply("field_" + i, TermSort.INT, text, style)));
    }
    Term number = format.asNumber(values);
    if (number != null) {
      truths.add(Numerals.valueOf(formula, text).eq(number));
    }
    return Term.all(truths);
  }

  @Override
  public boolean isInjective(int index, List<ValueSet> operands) {
    Type type = type(operand);
    boolean wholeDate =
        format.isNumeric()
            && format.fields().containsAll(List.of(Field.YEAR, Field.MONTH, Field.DAY));
    return index == operand
        && (isCast ? !Times.isZoned(type) : wholeDate && type.is(Type.Kind.DATE))
        && Operands.liesIn(operands.get(operand), fourDigitYears());
  }
}
