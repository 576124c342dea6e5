package dev.surety.sql.bind;

import dev.surety.core.plan.Names;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Checks the options of an {@code equivalent(...)} clause. */
final class Observations {
  private static final Map<String, List<String>> CHOICES =
      Map.of(
          "floats", List.of("plan", "exact", "within"),
          "rows", List.of("bag", "sequence"),
          "zero", List.of("one", "signed"));
  private static final List<String> TOLERANCES = List.of("abs", "rel", "ulps");
  private static final Pattern NUMBER = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");

  private Observations() {}

  static void validate(String text, List<Token> inside) {
    for (Map.Entry<String, List<Token>> option : options(inside, CHOICES.keySet()).entrySet()) {
      List<Token> value = option.getValue();
      Token choice = value.get(0);
      List<String> choices = CHOICES.getOrDefault(option.getKey(), List.of());
      if (!choices.contains(Names.fold(choice.text()))) {
        throw Errors.unknown("option", choice.text(), choice.start(), choices);
      }
      if (choice.is("within")) {
        within(text, value);
      } else if (value.size() > 1) {
        throw Errors.of(Errors.SYNTAX, "a comma is expected here", value.get(1).start());
      }
    }
  }

  private static void within(String text, List<Token> value) {
    if (value.size() < 4 || !value.get(1).is("(") || Lexer.closing(value, 1) != value.size() - 1) {
      throw Errors.of(
          Errors.SYNTAX, "within takes tolerances, as in within(abs = 1e-9)", value.get(0).start());
    }
    for (List<Token> number : options(value.subList(2, value.size() - 1), TOLERANCES).values()) {
      if (!NUMBER.matcher(Lexer.span(text, number)).matches()) {
        throw Errors.of(Errors.TYPE, "a tolerance is a number, 0 or more", number.get(0).start());
      }
    }
  }

  /** A list of {@code name = value}, each name at most once. */
  private static Map<String, List<Token>> options(List<Token> list, Collection<String> known) {
    Map<String, List<Token>> options = new LinkedHashMap<>();
    if (list.isEmpty()) {
      return options;
    }
    for (List<Token> option : Lexer.split(list, ",", list.get(0).depth())) {
      Token name = option.isEmpty() ? list.get(0) : option.get(0);
      if (option.size() < 3 || !option.get(1).is("=")) {
        throw Errors.of(Errors.SYNTAX, "an option is written name = value", name.start());
      }
      if (!known.contains(Names.fold(name.text()))) {
        throw Errors.unknown("option", name.text(), name.start(), known);
      }
      if (options.put(Names.fold(name.text()), option.subList(2, option.size())) != null) {
        throw Errors.of(Errors.SYNTAX, name.text() + " is given twice", name.start());
      }
    }
    return options;
  }
}
