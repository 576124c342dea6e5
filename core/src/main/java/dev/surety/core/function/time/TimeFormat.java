package dev.surety.core.function.time;

import dev.surety.core.function.text.TextPattern;
import dev.surety.core.smt.Term;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import javax.annotation.Nullable;

/** A format of {@code strftime} or {@code strptime}. */
final class TimeFormat {
  private static final String SPECIFIERS = "aAwudhbBmyYGHIpMSnfgzZjUWVcxXT%";
  private static final String UNPADDED = "dmyHIMSj";

  private final List<Field> fields = new ArrayList<>();
  private final List<Integer> widths = new ArrayList<>();
  private final StringBuilder regex = new StringBuilder();
  private boolean valid = true;
  private boolean numeric = true;
  private boolean digitsOnly = true;

  TimeFormat(String format) {
    valid = !format.isEmpty();
    int position = 0;
    while (valid && position < format.length()) {
      char character = format.charAt(position++);
      if (character != '%') {
        literal(character);
      } else if (format.startsWith("-", position)) {
        numeric = false;
        valid =
            position + 1 < format.length() && UNPADDED.indexOf(format.charAt(position + 1)) >= 0;
        position += 2;
      } else {
        valid = position < format.length() && specifier(format.charAt(position++));
      }
    }
  }

  private void literal(char character) {
    digitsOnly = false;
    numeric &= character >= ' ' && character < 127 && regex.length() < 200;
    regex.append(Character.isLetterOrDigit(character) ? "" : "\\").append(character);
  }

  private boolean specifier(char specifier) {
    int index = "YmdHMSjGVu".indexOf(specifier);
    if (index < 0) {
      numeric = false;
      return SPECIFIERS.indexOf(specifier) >= 0;
    }
    fields.add(
        List.of(
                Field.YEAR,
                Field.MONTH,
                Field.DAY,
                Field.HOUR,
                Field.MINUTE,
                Field.SECOND,
                Field.DAY_OF_YEAR,
                Field.ISO_YEAR,
                Field.WEEK,
                Field.ISO_DAY_OF_WEEK)
            .get(index));
    int width = "4222223421".charAt(index) - '0';
    widths.add(width);
    regex.append("\\d{").append(width).append('}');
    numeric &= regex.length() < 200;
    return true;
  }

  boolean isValid() {
    return valid;
  }

  /** Whether it is made of numbers that have a fixed width in the years 1 to 9999, and of text. */
  boolean isNumeric() {
    return valid && numeric;
  }

  /** The fields of a numeric format. */
  List<Field> fields() {
    return Collections.unmodifiableList(fields);
  }

  /** What a numeric format writes. */
  TextPattern pattern() {
    return TextPattern.ofRegex(regex.toString());
  }

  /** What a format of nothing but numbers writes, read as one number; else null. */
  @Nullable
  Term asNumber(List<Term> values) {
    if (!digitsOnly) {
      return null;
    }
    Term number = Term.of(0);
    for (int i = 0; i < values.size(); i++) {
      number = number.times(Term.integer(BigDecimal.TEN.pow(widths.get(i)))).plus(values.get(i));
    }
    return number;
  }
}
