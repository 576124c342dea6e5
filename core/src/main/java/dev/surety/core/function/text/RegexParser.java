package dev.surety.core.function.text;

import dev.surety.core.plan.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/** Reads the common part of RE2's syntax. Anything else is neither called valid nor modelled. */
final class RegexParser {
  private static final int MAX_LENGTH = 2_000;
  private static final int MAX_DEPTH = 20;
  private static final int MAX_ALTERNATIVES = 16;

  /** RE2's limit on a count of repeats, and on the product of nested counts. */
  private static final int MAX_REPEATS = 1_000;

  /** Well within RE2's limit on the size of a compiled expression. */
  private static final int MAX_SIZE = 5_000;

  private static final Pattern COUNT =
      Pattern.compile("\\{(0|[1-9]\\d{0,3})(,(0|[1-9]\\d{0,3})?)?}");
  private static final Pattern GROUP = Pattern.compile("\\?(?:P<(\\w+)>|([imsU]*):|([imsU]+)\\))");
  private static final Pattern NAMED_CLASS =
      Pattern.compile(
          "\\[:\\^?(?:alnum|alpha|ascii|blank|cntrl|digit|graph|lower|print|punct|space|upper|word|xdigit):]");
  private static final Pattern PROPERTY =
      Pattern.compile("[pP](?:[LMNPSZ]|\\{(?:[LMNPSZ]|L[lu]|Nd|Mn|Zs|Latin|Greek|Cyrillic|Han)})");
  private static final Pattern HEX = Pattern.compile("x([0-9a-fA-F]{2})");
  private static final CharClass WORD =
      CharClass.DIGIT
          .or(CharClass.range('a', 'z'))
          .or(CharClass.range('A', 'Z'))
          .or(CharClass.of('_'));
  private static final List<List<Run>> NOTHING = List.of(List.of());

  private final String text;
  private final Map<Integer, List<List<Run>>> groups = new HashMap<>();
  private final Set<String> names = new HashSet<>();
  private int position;
  private int opened;
  private boolean valid = true;
  private boolean simple = true;

  /**
   * The size of the program so far, roughly, and the greatest product of counts in the last atom.
   */
  private long size;

  private long repeats;

  RegexParser(String text) {
    this.text = text;
  }

  Regex parse() {
    valid = text.length() <= MAX_LENGTH;
    List<List<Run>> alternatives = alternatives(0);
    valid &= position == text.length() && size <= MAX_SIZE;
    return new Regex(valid, valid && simple ? alternatives : null, groups);
  }

  private List<List<Run>> alternatives(int depth) {
    valid &= depth <= MAX_DEPTH;
    List<List<Run>> all = new ArrayList<>();
    long mostRepeats = 1;
    do {
      List<List<Run>> sequences = NOTHING;
      while (valid && position < text.length() && !sees('|') && !sees(')')) {
        List<List<Run>> next = repeated(depth);
        mostRepeats = Math.max(mostRepeats, repeats);
        sequences =
            limited(
                Lists.flatMap(
                    sequences, head -> Lists.map(next, tail -> Lists.concat(head, tail))));
      }
      all.addAll(sequences);
    } while (valid && takes('|'));
    repeats = mostRepeats;
    return limited(all);
  }

  private List<List<Run>> limited(List<List<Run>> alternatives) {
    simple &=
        alternatives.size() <= MAX_ALTERNATIVES
            && alternatives.stream().allMatch(runs -> runs.size() <= TextPattern.MAX_RUNS);
    return simple ? alternatives : NOTHING;
  }

  private List<List<Run>> repeated(int depth) {
    long sizeBefore = size++;
    repeats = 1;
    if (takes('^')) {
      return List.of(List.of(Regex.START));
    }
    if (takes('$')) {
      return List.of(List.of(Regex.END));
    }
    if (takes('(')) {
      Matcher kind = match(GROUP);
      if (kind != null && kind.group(3) != null) {
        simple = false;
        return NOTHING;
      }
      List<List<Run>> group = group(kind, depth);
      Run count = count(CharClass.NONE, sizeBefore);
      simple &= count.max() == 1;
      return count.min() == 0 ? Lists.concat(group, NOTHING) : group;
    }
    return List.of(List.of(count(atom(), sizeBefore)));
  }

  private List<List<Run>> group(@Nullable Matcher kind, int depth) {
    String name = kind == null ? null : kind.group(1);
    valid &= name == null || names.add(name);
    simple &= kind == null || name != null || kind.group(2).isEmpty();
    int number = kind == null || name != null ? ++opened : -1;
    List<List<Run>> group = alternatives(depth + 1);
    valid &= takes(')');
    groups.put(number, group);
    return group;
  }

  /** The characters, as often as the quantifier that follows says. */
  private Run count(CharClass characters, long sizeBefore) {
    Run run;
    Matcher count = match(COUNT);
    if (count != null) {
      int min = Integer.parseInt(count.group(1));
      int most = count.group(3) == null ? min : Integer.parseInt(count.group(3));
      run =
          new Run(
              characters,
              min,
              count.group(2) != null && count.group(3) == null ? Run.UNBOUNDED : most);
      repeats *= Math.max(1, most);
      valid &= min <= most && repeats <= MAX_REPEATS;
      size = valid ? sizeBefore + (size - sizeBefore) * Math.max(1, most) : size;
    } else if (sees('*') || sees('+') || sees('?')) {
      char sign = text.charAt(position++);
      run = new Run(characters, sign == '+' ? 1 : 0, sign == '?' ? 1 : Run.UNBOUNDED);
    } else {
      return Run.one(characters);
    }
    takes('?');
    return run;
  }

  private CharClass atom() {
    if (takes('.')) {
      return CharClass.of('\n').complement();
    }
    if (takes('[')) {
      return bracket();
    }
    if (takes('\\')) {
      if (takes('b') || takes('B') || takes('A') || takes('z')) {
        return unmodelled();
      }
      CharClass named = namedEscape();
      return named != null ? named : CharClass.of(escaped());
    }
    // A brace that starts no count is a character, but only the plainest case is taken for one.
    valid &= !sees('*') && !sees('+') && !sees('?') && !(sees('{') && seesDigit(position + 1));
    return CharClass.of(next());
  }

  private CharClass bracket() {
    boolean negated = takes('^');
    CharClass all = CharClass.NONE;
    boolean first = true;
    while (valid && (first || !sees(']'))) {
      CharClass part = bracketPart();
      simple &= !part.isComplement();
      all = all.or(part);
      first = false;
    }
    position++;
    return negated ? all.complement() : all;
  }

  private CharClass bracketPart() {
    if (match(NAMED_CLASS) != null) {
      return unmodelled();
    }
    valid &= !text.startsWith("[:", position);
    boolean escape = takes('\\');
    CharClass named = escape ? namedEscape() : null;
    if (named != null) {
      return named;
    }
    int low = escape ? escaped() : next();
    if (text.startsWith("-]", position) || !takes('-')) {
      return CharClass.of(low);
    }
    int high = takes('\\') ? escaped() : next();
    valid &= low <= high;
    return CharClass.range(low, high);
  }

  /** The class that the letter after a backslash names; null if it stands for one character. */
  @Nullable
  private CharClass namedEscape() {
    if (match(PROPERTY) != null) {
      size += 200;
      return unmodelled();
    }
    int kind = position < text.length() ? "dwsDWS".indexOf(text.charAt(position)) : -1;
    if (kind < 0) {
      return null;
    }
    position++;
    CharClass named = List.of(CharClass.DIGIT, WORD, CharClass.of("\t\n\f\r ")).get(kind % 3);
    return kind < 3 ? named : named.complement();
  }

  private int escaped() {
    Matcher hex = match(HEX);
    if (hex != null) {
      return Integer.parseInt(hex.group(1), 16);
    }
    int character = next();
    int control = "tnfr".indexOf(character);
    valid &= control >= 0 || (character < 128 && !Character.isLetterOrDigit(character));
    return control >= 0 ? "\t\n\f\r".charAt(control) : character;
  }

  private CharClass unmodelled() {
    simple = false;
    return CharClass.NONE;
  }

  private int next() {
    if (position >= text.length()) {
      valid = false;
      return 0;
    }
    int character = text.codePointAt(position);
    position += Character.charCount(character);
    return character;
  }

  private boolean sees(char character) {
    return position < text.length() && text.charAt(position) == character;
  }

  private boolean seesDigit(int index) {
    return index < text.length() && Character.isDigit(text.charAt(index));
  }

  private boolean takes(char character) {
    boolean seen = sees(character);
    position += seen ? 1 : 0;
    return seen;
  }

  @Nullable
  private Matcher match(Pattern pattern) {
    Matcher matcher =
        pattern.matcher(text).region(Math.min(position, text.length()), text.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    position = matcher.end();
    return matcher;
  }
}
