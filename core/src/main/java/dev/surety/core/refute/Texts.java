package dev.surety.core.refute;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.UnaryOperator;

/** Text. */
final class Texts implements Assortment {
  private static final int MAX_LENGTH = 1100;
  private static final List<String> PLAIN = List.of("a", "b", "c", "d");
  private static final List<String> ALWAYS = List.of("", " ", "A", "1", "ab");

  /** Among them, letters whose other case has another length, and white space that is no blank. */
  private static final List<String> ODD =
      List.of("", " ", "a b", "a  b", "\t", "a\n", "é", "ß", "İ", "%", "_", "\\", "'", "-", ",");

  private static final List<String> NUMERALS =
      List.of("1", "2", "0", "-1", "01", "1.0", "1.5", " 1", "1e1", "100", "nan", "inf");
  private static final List<String> DATES =
      List.of("2022-01-01", "2022-01-02", "2022-1-1", "2022-02-30", "2022-01-01 12:00:00");

  private final Usage usage;
  private final List<String> constants = new ArrayList<>();
  private final List<Integer> lengths = new ArrayList<>();

  /** Spellings of the values of the types that it may be cast to. */
  private final List<String> spellings = new ArrayList<>();

  Texts(Usage usage) {
    this.usage = usage;
    for (Literal literal : usage.literals()) {
      BigDecimal number = literal.type().isExact() ? literal.number() : null;
      if (literal.value() instanceof String) {
        constants.add((String) literal.value());
      } else if (number != null && number.signum() > 0 && number.doubleValue() < MAX_LENGTH) {
        lengths.add(number.intValue());
      }
    }
    for (Type type : usage.types()) {
      if (type.isNumeric()) {
        spellings.addAll(NUMERALS);
      } else if (type.isTemporal()) {
        spellings.addAll(DATES);
      } else if (!type.is(Type.Kind.VARCHAR) && !type.is(Type.Kind.BOOLEAN)) {
        spellings.addAll(spell(Assortment.of(type, new Usage()).plain()));
      }
    }
  }

  private static List<String> spell(List<Literal> values) {
    return Lists.map(values, value -> String.valueOf(LiteralText.cell(value)));
  }

  @Override
  public List<Literal> plain() {
    return literals(Lists.concat(PLAIN, spellings.subList(0, Math.min(3, spellings.size()))));
  }

  @Override
  public List<Literal> named() {
    return literals(spell(usage.literals()));
  }

  @Override
  public List<Literal> beside() {
    List<String> texts = new ArrayList<>(Lists.concat(ALWAYS, spellings));
    for (String text : constants) {
      texts.addAll(List.of(lower(text), upper(text), text + " ", text + "a", "a" + text));
      texts.addAll(List.of("a" + text + "b", "a" + text + "b" + text + "c"));
    }
    for (int length : lengths) {
      for (String letter : List.of("a", "A", "1")) {
        texts.add(letter.repeat(length));
      }
      texts.addAll(List.of("a".repeat(length + 1), "a".repeat(Math.max(0, length - 1))));
    }
    return literals(texts);
  }

  @Override
  public List<Literal> extreme() {
    List<String> texts = new ArrayList<>(ODD);
    texts.addAll(List.of("true", "a".repeat(300)));
    for (Type type : Lists.filter(usage.types(), Type::isExact)) {
      texts.add(type.max().toPlainString());
      texts.add(type.max().add(BigDecimal.ONE).toPlainString());
    }
    return literals(texts);
  }

  @Override
  public Literal any(Random random) {
    StringBuilder text = new StringBuilder();
    for (int parts = 1 + random.nextInt(4); parts > 0; parts--) {
      text.append(random.nextBoolean() ? piece(random) : Assortment.oneOf(PLAIN, random));
    }
    return Literal.of(text.toString());
  }

  @Override
  public Step step(Random random) {
    String piece = piece(random);
    String separator = constants.isEmpty() ? "" : Assortment.oneOf(constants, random);
    List<UnaryOperator<String>> moves =
        List.of(
            text -> upper(text).equals(text) ? lower(text) : upper(text),
            text -> upper(text).equals(text) ? lower(text) : upper(text),
            text -> text + " ",
            text -> " " + text,
            text -> "0" + text,
            text -> text + piece,
            text -> piece + text,
            // Two such texts read the same either way round, with the separator between them.
            text -> text + separator + text,
            text -> text + text,
            text -> advance(text, 1),
            text -> without(text, text.codePointCount(0, text.length()) - 1, 1),
            text -> "");
    UnaryOperator<String> move = Assortment.oneOf(moves, random);
    return value -> text(value).length() > MAX_LENGTH ? null : Literal.of(move.apply(text(value)));
  }

  @Override
  public Literal after(Literal value, int count) {
    return Literal.of(advance(text(value), count));
  }

  @Override
  public List<Literal> rounded(Literal value) {
    String text = text(value);
    int length = text.codePointCount(0, text.length());
    List<String> texts = new ArrayList<>(List.of(lower(text)));
    texts.addAll(List.of(text.replaceAll("[b-z]", "a"), text.replaceAll("[2-9]", "1")));
    for (int count = length / 2; count > 1; count /= 2) {
      texts.addAll(List.of(without(text, 0, count), without(text, length - count, count)));
    }
    for (int i = 0; i < Math.min(length, 8); i++) {
      texts.add(without(text, length - 1 - i, 1));
    }
    return literals(texts);
  }

  private String piece(Random random) {
    return Assortment.oneOf(
        constants.isEmpty() || random.nextInt(3) == 0 ? ODD : constants, random);
  }

  /** Counts on in the last letters or digits, as an odometer does. */
  private static String advance(String text, int count) {
    StringBuilder result = new StringBuilder(text);
    int carry = count;
    for (int i = text.length() - 1; i >= 0 && carry > 0; i--) {
      char last = text.charAt(i);
      if (last < 128 && Character.isLetterOrDigit(last)) {
        char zero = Character.isDigit(last) ? '0' : Character.isUpperCase(last) ? 'A' : 'a';
        int base = zero == '0' ? 10 : 26;
        int sum = last - zero + carry;
        result.setCharAt(i, (char) (zero + sum % base));
        carry = sum / base;
      }
    }
    return carry > 0 ? result.append(carry).toString() : result.toString();
  }

  private static String without(String text, int start, int count) {
    if (start < 0) {
      return text;
    }
    int from = text.offsetByCodePoints(0, start);
    return text.substring(0, from) + text.substring(text.offsetByCodePoints(from, count));
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  private static String upper(String text) {
    return text.toUpperCase(Locale.ROOT);
  }

  private static String text(Literal value) {
    return String.valueOf(value.value());
  }

  private static List<Literal> literals(List<String> texts) {
    return Assortment.present(texts, Literal::of);
  }
}
