package dev.surety.core.smt;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/** Reads the reply to {@code get-value}. */
final class ValueParser {
  private static final Pattern TOKEN = Pattern.compile("[()]|[^\\s()]+");
  private static final MathContext PRECISION = new MathContext(60);

  private final Matcher tokens;

  private ValueParser(String reply) {
    tokens = TOKEN.matcher(reply);
  }

  /** The value of each wanted term, except one that is no fraction, such as a root. */
  static Map<Term, BigDecimal> parse(String reply, List<Term> wanted) {
    ValueParser parser = new ValueParser(reply);
    Map<Term, BigDecimal> values = new HashMap<>();
    parser.next();
    for (Term term : wanted) {
      parser.next();
      parser.next();
      BigDecimal value = parser.value(parser.next());
      parser.next();
      if (value != null) {
        values.put(term, value);
      }
    }
    return values;
  }

  private String next() {
    return tokens.find() ? tokens.group() : ")";
  }

  @Nullable
  private BigDecimal value(String first) {
    if (first.equals("true") || first.equals("false")) {
      return first.equals("true") ? BigDecimal.ONE : BigDecimal.ZERO;
    }
    if (!first.equals("(")) {
      return Character.isDigit(first.charAt(0)) ? new BigDecimal(first) : null;
    }
    String operator = next();
    List<BigDecimal> operands = new ArrayList<>();
    for (String token = next(); !token.equals(")"); token = next()) {
      operands.add(value(token));
    }
    if (operands.contains(null)) {
      return null;
    }
    if (operator.equals("-") && operands.size() == 1) {
      return operands.get(0).negate();
    }
    return operator.equals("/") ? operands.get(0).divide(operands.get(1), PRECISION) : null;
  }
}
