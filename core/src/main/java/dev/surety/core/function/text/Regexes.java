package dev.surety.core.function.text;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Entry;
import dev.surety.core.function.Faults;
import dev.surety.core.function.Operands;
import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Range;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TextTheory;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.Set;
import javax.annotation.Nullable;

/** The functions that take a regular expression as their second operand. */
final class Regexes {
  private static final Range GROUPS = Range.of(0, 9);

  private final Call call;

  /** The constant expression, if the options leave its meaning as it is; else null. */
  @Nullable private final Regex regex;

  private final String options;

  /** The options, if any, are the operand at {@code optionsAt}; {@code allowed} are valid ones. */
  private Regexes(Call call, int optionsAt, String allowed) {
    this.call = call;
    String given = call.operands().size() > optionsAt ? Operands.text(call.operand(optionsAt)) : "";
    this.options =
        given != null && given.chars().allMatch(option -> allowed.indexOf(option) >= 0)
            ? given
            : "?";
    String pattern = Operands.text(call.operand(1));
    this.regex =
        pattern != null && options.chars().allMatch(option -> option == 'g' || option == 'c')
            ? Regex.parse(pattern)
            : null;
  }

  private Regexes(Call call, int optionsAt) {
    this(call, optionsAt, "cilmnps");
  }

  /** {@code regexp_full_match}, or else {@code regexp_matches}. */
  static Rule test(Call call, boolean whole) {
    Regexes function = new Regexes(call, 2);
    Regex regex = function.regex;
    TextPattern pattern = regex == null ? null : whole ? regex.whole() : regex.anywhere();
    return pattern != null
        ? Searches.matching(pattern, false, false)
        : function.checked(Entry.strict());
  }

  static Rule split(Call call) {
    return new Regexes(call, 2)
        .checked(
            Entry.seeingNulls()
                .giving(
                    operands ->
                        ValueSet.any(call.type())
                            .withNull(operands.stream().anyMatch(ValueSet::mayBeNull))));
  }

  static Rule extractAll(Call call) {
    Entry rule = new Regexes(call, 3).checked(Entry.strict());
    boolean wholeMatches =
        call.operands().size() == 2 || call.operand(2).equals(Literal.of(Type.INTEGER, 0));
    return wholeMatches ? rule : rule.raising(FaultKind.INVALID_ARGUMENT);
  }

  static Rule extract(Call call) {
    Regexes function = new Regexes(call, 3);
    Expr third = call.operands().size() > 2 ? call.operand(2) : Literal.of(Type.INTEGER, 0);
    BigDecimal group = third instanceof Literal ? ((Literal) third).number() : null;
    if (group == null || !GROUPS.contains(group)) {
      Entry rule = Entry.seeingNulls();
      return third.type().isNested()
          ? function.checked(rule)
          : rule.raising(FaultKind.INVALID_ARGUMENT);
    }
    TextPattern captured = function.regex == null ? null : function.regex.group(group.intValue());
    long longest = captured == null ? ValueSet.MAX_LENGTH : captured.lengths().high().longValue();
    return function.checked(
        Entry.strict()
            .giving(operands -> Texts.ofLength(0, Math.min(longest, Texts.most(operands.get(0)))))
            .valued(site -> function.extracted(site, captured, group.signum() == 0)));
  }

  private Term extracted(Site site, @Nullable TextPattern captured, boolean wholeMatch) {
    Formula formula = site.formula();
    Term result =
        Slices.someSlice(
            Texts.theory(site),
            site.value(0),
            "regexp_extract",
            Lists.map(site.operands(), Symbolic::value));
    TextPattern anywhere = regex == null ? null : regex.anywhere();
    if (regex != null && captured != null && anywhere != null) {
      Term fits = captured.holds(formula, result);
      Term empty = result.eq(TextTheory.EMPTY);
      formula.axiom(
          anywhere
              .holds(formula, site.value(0))
              .ite(wholeMatch || regex.isSequence() ? fits : fits.or(empty), empty));
    }
    return result;
  }

  static Rule replace(Call call) {
    Regexes function = new Regexes(call, 3, "cgilmnps");
    CharClass removed = function.regex == null ? null : function.regex.onlyClass();
    String added = Operands.text(call.operand(2));
    if (removed == null || added == null || added.contains("\\")) {
      return function.checked(Entry.strict());
    }
    long growth = Math.max(1, Texts.length(added));
    CharClass gone = function.options.contains("g") ? removed : CharClass.NONE;
    return Entry.strict()
        .giving(
            operands ->
                Texts.ofLength(
                    added.isEmpty() ? 0 : Math.min(1, Texts.least(operands.get(0))),
                    Texts.times(Texts.most(operands.get(0)), growth)))
        .valued(
            site ->
                Rewrites.rewritten(
                    site,
                    "regexp_replace",
                    (texts, result) -> {
                      Term text = site.value(0);
                      Term untouched =
                          TextPattern.of(new Run(removed.complement(), 0, Run.UNBOUNDED))
                              .holds(site.formula(), text);
                      site.formula()
                          .axiom(texts.length(result).le(texts.length(text).times(growth)));
                      site.formula()
                          .axiom(
                              untouched.ite(
                                  result.eq(text), texts.length(result).ge(Texts.length(added))));
                      Rewrites.drawnFrom(texts, result, text, gone, CharClass.of(added));
                    }));
  }

  /** The rule, with a fault unless the expression and the options are surely valid. */
  private Entry checked(Entry rule) {
    String pattern = Operands.text(call.operand(1));
    if (options.equals("?")) {
      return rule.raising(FaultKind.INVALID_ARGUMENT);
    }
    if (pattern != null) {
      return Regex.parse(pattern).isSurelyValid() ? rule : rule.raising(FaultKind.INVALID_ARGUMENT);
    }
    return rule.raising(
        Faults.unless(
            FaultKind.INVALID_ARGUMENT,
            operands -> {
              Set<Literal> patterns = operands.get(1).members();
              return patterns != null
                  && patterns.stream()
                      .allMatch(each -> Regex.parse(Texts.text(each)).isSurelyValid());
            },
            site -> Term.FALSE,
            Optional::empty));
  }
}
