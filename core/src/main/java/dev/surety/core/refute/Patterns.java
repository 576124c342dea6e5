package dev.surety.core.refute;

import dev.surety.core.plan.Call;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Makes texts that are likely to match the pattern, format or path that a call is given. */
final class Patterns {
  private static final int EXAMPLES = 8;
  private static final int MAX_LENGTH = 80;
  private static final String ALPHABET =
      "abc123ABC0456789defghijklmnopqrstuvwxyzDEFGHIJKLMNOPQRSTUVWXYZ"
          + "!\"$%&'()*;<=>?[\\]^{|}~#+,:/@._ -";
  private static final Pattern COUNT = Pattern.compile("\\{(\\d{1,3})(,(\\d{0,3}))?}");
  private static final Pattern FIELD = Pattern.compile("%-?(.)");
  private static final Map<String, String> FIELDS =
      Map.of(
          "Y",
          "2022",
          "y",
          "22",
          "b",
          "Jan",
          "B",
          "January",
          "p",
          "AM",
          "z",
          "+00",
          "a",
          "Sat",
          "A",
          "Saturday",
          "j",
          "001",
          "%",
          "%");

  private final String regex;
  private final Random random;
  private final int variant;
  private int at;

  private Patterns(String regex, int variant) {
    this.regex = regex;
    this.random = new Random(variant * 7919L);
    this.variant = variant;
  }

  /** For the first operand, given the second; none unless that is a pattern of some kind. */
  static List<String> examples(Call call) {
    Expr second = call.operands().size() > 1 ? call.operand(1) : Literal.TRUE;
    Object value = second instanceof Literal ? ((Literal) second).value() : null;
    if (!(value instanceof String) || ((String) value).length() > 4 * MAX_LENGTH) {
      return List.of();
    }
    String pattern = (String) value;
    String name = call.name();
    if (name.equals("~~~") || name.equals("glob")) {
      return like(pattern.replace('*', '%').replace('?', '_'));
    }
    if (name.contains("~~") || name.contains("like")) {
      return like(pattern);
    }
    if (name.contains("regex") || name.equals("~")) {
      Set<String> examples = new LinkedHashSet<>();
      for (int variant = 0; variant < EXAMPLES; variant++) {
        examples.add(new Patterns(pattern, variant).choice());
      }
      return List.copyOf(examples);
    }
    if (name.endsWith("strptime")) {
      return Lists.map(List.of("01", "02", "12"), number -> formatted(pattern, number));
    }
    return name.startsWith("json") || name.startsWith("->") ? json(pattern) : List.of();
  }

  private static List<String> like(String pattern) {
    String letters = pattern.replace('_', 'a');
    return List.of(
        pattern.replace("%", ""),
        pattern.replace('%', 'a'),
        letters.replace("%", ""),
        letters.replace('%', 'b'),
        pattern.replace('_', '1').replace('%', '1'));
  }

  private static String formatted(String format, String number) {
    return FIELD.matcher(format).replaceAll(field -> FIELDS.getOrDefault(field.group(1), number));
  }

  private static List<String> json(String path) {
    List<String> keys = Lists.filter(List.of(path.split("[$./]")), key -> !key.isEmpty());
    String start = String.join("", Lists.map(keys, key -> "{\"" + key + "\": "));
    return Lists.concat(
        Lists.map(
            List.of("1", "2", "0", "-1", "\"a\"", "\"\"", "null"),
            leaf -> start + leaf + "}".repeat(keys.size())),
        List.of("{}"));
  }

  private String choice() {
    List<String> branches = new ArrayList<>(List.of(sequence()));
    while (skip("|")) {
      branches.add(sequence());
    }
    return branches.get(variant % branches.size());
  }

  private String sequence() {
    StringBuilder text = new StringBuilder();
    while (at < regex.length() && regex.charAt(at) != '|' && regex.charAt(at) != ')') {
      int start = at;
      String first = atom();
      int times = times();
      int end = at;
      for (int i = 0; i < times && text.length() < MAX_LENGTH; i++) {
        at = start;
        // A group is not read again, or nested repetitions would take exponential time.
        text.append(i == 0 || regex.charAt(start) == '(' ? first : atom());
      }
      at = end;
    }
    return text.toString();
  }

  private String atom() {
    int start = at;
    char next = regex.charAt(at++);
    if (next == '(') {
      if (skip("?")) {
        while (at < regex.length() && ":>)".indexOf(regex.charAt(at)) < 0) {
          at++;
        }
        at += regex.startsWith(")", at) || at == regex.length() ? 0 : 1;
      }
      String inner = choice();
      skip(")");
      return inner;
    }
    if (next == '[') {
      while (at < regex.length() && (regex.charAt(at) != ']' || at == start + 1)) {
        at += regex.charAt(at) == '\\' ? 2 : 1;
      }
      at++;
    } else if (next == '\\') {
      at++;
    } else if (next != '.') {
      return next == '^' || next == '$' ? "" : String.valueOf(next);
    }
    at = Math.min(at, regex.length());
    return member(regex.substring(start, at));
  }

  /** One character of a class, or none if it has none that is known. */
  private String member(String characterClass) {
    List<String> members = new ArrayList<>();
    try {
      Matcher matcher = Pattern.compile(characterClass).matcher(ALPHABET);
      matcher.results().forEach(match -> members.add(match.group()));
    } catch (PatternSyntaxException unknownToJava) {
      return "a";
    }
    if (members.isEmpty()) {
      return "";
    }
    int chosen = variant < 3 ? variant : random.nextInt(members.size());
    return members.get(variant == 3 ? members.size() - 1 : chosen % members.size());
  }

  /** The early variants repeat as little as they may, and the last as much. */
  private int times() {
    int least = 1;
    int most = 1;
    Matcher count = COUNT.matcher(regex).region(at, regex.length());
    if (count.lookingAt()) {
      at = count.end();
      least = Integer.parseInt(count.group(1));
      String limit = count.group(2) == null ? count.group(1) : count.group(3);
      most = limit.isEmpty() ? least + 20 : Math.max(least, Integer.parseInt(limit));
    } else if (skip("?")) {
      least = 0;
    } else if (skip("*") || skip("+")) {
      least = regex.charAt(at - 1) == '+' ? 1 : 0;
      most = 20;
    } else {
      return 1;
    }
    skip("?");
    return variant == EXAMPLES - 1 ? most : Math.min(most, least + variant / 3);
  }

  private boolean skip(String text) {
    boolean found = regex.startsWith(text, at);
    at += found ? text.length() : 0;
    return found;
  }
}
