package dev.surety.core.function.text;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Entry;
import dev.surety.core.function.Operands;
import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.TextTheory;
import dev.surety.core.value.ValueSet;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code format} and {@code printf}, with a constant template of the plainest fields. */
final class Formats {
  /** A field, with the width to which zeros fill it if any; or a character that starts another. */
  private static final Pattern FORMAT = Pattern.compile("\\{(?::0([1-9]\\d?)d?)?}|[{}]");

  private static final Pattern PRINTF = Pattern.compile("%(?:0([1-9]\\d?)d|[ds])|%");

  private final List<String> between = new ArrayList<>();
  private final List<Integer> widths = new ArrayList<>();

  private Formats() {}

  static Rule of(Call call, boolean printf) {
    String template = Operands.text(call.operand(0));
    Formats format = new Formats();
    if (template == null
        || !format.read(call, (printf ? PRINTF : FORMAT).matcher(template), template)) {
      return Entry.strict().raising(FaultKind.INVALID_ARGUMENT);
    }
    return Entry.strict().giving(format::transfer).valued(format::encode);
  }

  private boolean read(Call call, Matcher field, String template) {
    int end = 0;
    while (field.find()) {
      if (field.group().length() == 1 || widths.size() + 1 == call.operands().size()) {
        return false;
      }
      Type type = call.operand(widths.size() + 1).type();
      boolean number = type.equals(Type.BIGINT) && !field.group().equals("%s");
      boolean text =
          type.is(Type.Kind.VARCHAR) && (field.group().equals("{}") || field.group().equals("%s"));
      if (!number && !text) {
        return false;
      }
      between.add(template.substring(end, field.start()));
      widths.add(field.group(1) == null ? 0 : Integer.parseInt(field.group(1)));
      end = field.end();
    }
    between.add(template.substring(end));
    return widths.size() + 1 == call.operands().size() && template.indexOf(0) < 0;
  }

  private ValueSet transfer(List<ValueSet> operands) {
    List<ValueSet> parts =
        new ArrayList<>(Lists.map(between, text -> ValueSet.of(Literal.of(text))));
    for (int i = 0; i < widths.size(); i++) {
      ValueSet operand = operands.get(i + 1);
      ValueSet text = operand.type().is(Type.Kind.VARCHAR) ? operand : ToText.ofIntegers(operand);
      int width = widths.get(i);
      parts.add(
          2 * i + 1,
          width == 0
              ? text
              : Texts.ofLength(
                  Math.max(width, Texts.least(text)), Math.max(width, Texts.most(text))));
    }
    return Concatenation.transfer(parts);
  }

  private Term encode(Site site) {
    TextTheory texts = Texts.theory(site);
    List<Term> parts = new ArrayList<>(Lists.map(between, texts::constant));
    for (int i = 0; i < widths.size(); i++) {
      Term text =
          site.operand(i + 1).type().is(Type.Kind.VARCHAR)
              ? site.value(i + 1)
              : ToText.ofInteger(site, i + 1);
      parts.add(
          2 * i + 1,
          widths.get(i) == 0 ? text : filled(texts, text, site.value(i + 1), widths.get(i)));
    }
    return Concatenation.of(site.formula(), parts);
  }

  /** The zeros stand between the sign and the digits. */
  private static Term filled(TextTheory texts, Term text, Term number, int width) {
    Term length = texts.length(text);
    Term zeros =
        Rewrites.cycle(
            texts, texts.constant("0"), Texts.max(Term.of(width).minus(length), Term.of(0)));
    Term digits = Slices.slice(texts, text, Term.of(1), length.minus(1));
    Term negative = number.lt(0);
    return Concatenation.of(
        texts.formula(),
        List.of(
            negative.ite(texts.constant("-"), TextTheory.EMPTY),
            zeros,
            negative.ite(digits, text)));
  }
}
