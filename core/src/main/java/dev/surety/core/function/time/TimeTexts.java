package dev.surety.core.function.time;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Entry;
import dev.surety.core.function.Fault;
import dev.surety.core.function.Faults;
import dev.surety.core.function.Operands;
import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TextTheory;
import dev.surety.core.value.TypeTerms;
import dev.surety.core.value.ValueSet;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javax.annotation.Nullable;

/** Dates and timestamps to text, and text to timestamps by a format. */
final class TimeTexts {
  private TimeTexts() {}

  @Nullable
  static Rule rule(Call call) {
    switch (call.name()) {
      case "dayname":
        return name(call, Field.ISO_DAY_OF_WEEK, List.of(DayOfWeek.values()));
      case "monthname":
        return name(call, Field.MONTH, List.of(Month.values()));
      case "strftime":
        return format(call, call.operand(0).type().is(Type.Kind.VARCHAR) ? 1 : 0);
      case "strptime":
      case "try_strptime":
        return parse(call);
      default:
        return null;
    }
  }

  private static Rule name(Call call, Field field, List<? extends Enum<?>> values) {
    List<String> names =
        Lists.map(
            values,
            value -> value.name().charAt(0) + value.name().substring(1).toLowerCase(Locale.ROOT));
    Type type = call.operand(0).type();
    return new TimeRule(call, TimeRule.AtInfinity.NULL) {
      @Nullable
      @Override
      Estimate estimate(Calendar calendar, List<Term> operands) {
        if (Times.isZoned(type)) {
          return null;
        }
        TextTheory texts = TextTheory.of(calendar.formula());
        Term number = field.of(calendar, Times.day(type, operands.get(0)), Term.of(0));
        Term name = texts.constant(names.get(0));
        for (int i = 1; i < names.size(); i++) {
          name = number.gt(i).ite(texts.constant(names.get(i)), name);
        }
        return Estimate.exactly(name);
      }

      @Override
      ValueSet anyResult() {
        return ValueSet.of(Type.VARCHAR, Lists.map(names, Literal::of));
      }
    };
  }

  private static Rule format(Call call, int time) {
    String text = Operands.text(call.operand(1 - time));
    TimeFormat format = new TimeFormat(text == null ? "" : text);
    return format.isValid() && call.operand(time).type().isTemporal()
        ? new Formatted(call, time, format)
        : Entry.nullable().raising(FaultKind.INVALID_ARGUMENT);
  }

  static Rule toText(Cast cast) {
    return new Formatted(cast, 0, null);
  }

  private static Rule parse(Call call) {
    String text = Operands.text(call.operand(1));
    boolean known =
        text != null && new TimeFormat(text).isValid() && call.type().is(Type.Kind.TIMESTAMP);
    if (!known) {
      return Entry.nullable().raising(FaultKind.FAILED_CAST);
    }
    if (call.name().equals("try_strptime")) {
      return Entry.nullable()
          .giving(ValueSet.of(call.type(), Times.ordinary(call.type())).withNull(true))
          .encoded(TimeTexts::attempt);
    }
    Expr attempt = Call.of("try_strptime", call.type(), call.operands());
    return Entry.strict()
        .raising(
            new Fault(
                FaultKind.FAILED_CAST,
                false,
                operands -> true,
                site -> attempt(site).isNull(),
                () -> Optional.of(Faults.whereNoneIsNull(call, Exprs.isNull(attempt)))))
        .valued(TimeTexts::parsed);
  }

  /** The value of {@code try_strptime}. */
  private static Symbolic attempt(Site site) {
    Symbolic result =
        TypeTerms.unknown(
            site.formula(),
            "try_strptime",
            "parsed",
            ValueSet.any(Type.TIMESTAMP),
            List.of(site.value(0), site.value(1)));
    site.formula().axiom(Estimate.of(Times.ordinary(Type.TIMESTAMP)).holds(result.value()));
    return result;
  }

  /** For words such as "infinity" and "epoch", {@code try_strptime} gives the year 1900. */
  private static Term parsed(Site site) {
    Term attempt = attempt(site).value();
    Term infinity = Term.integer(Type.TIMESTAMP.max());
    Term word =
        site.opaqueCondition("infinite")
            .ite(site.opaqueCondition("positive").ite(infinity, infinity.negate()), Term.of(0));
    Term in1900 = attempt.eq(LocalDate.of(1900, 1, 1).toEpochDay() * Times.DAY);
    return in1900.and(site.opaqueCondition("word")).ite(word, attempt);
  }
}
