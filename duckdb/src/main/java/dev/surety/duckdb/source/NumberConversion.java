package dev.surety.duckdb.source;

import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Type;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Text to a number. DuckDB's own cast would make 2 of 1.5, and infinity of 1e999. */
final class NumberConversion extends Conversion {
  private static final String NUMBER = "[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?";
  private static final String ONE_OR_A_THOUSAND = "[+-]?[1-9]\\d{0,2}\\.\\d{3}";

  private final CsvOptions options;
  private final boolean doubtsPoints;

  /**
   * @param mayGroupByPoints whether the file may come from where a thousand is written 1.000
   */
  NumberConversion(Type type, CsvOptions options, boolean mayGroupByPoints) {
    super(type);
    this.options = options;
    this.doubtsPoints =
        mayGroupByPoints && type.is(Type.Kind.INTEGER) && options.decimalSeparator().isEmpty();
  }

  @Override
  String respell(String raw) {
    String point = options.decimalSeparator().orElse(".");
    String text = raw;
    if (options.thousands().isPresent()) {
      String mark = options.thousands().get();
      String marks = mark.equals(" ") ? "[ \\x{a0}\\x{202f}]" : Pattern.quote(mark);
      String grouped = "[+-]?\\d{1,3}(" + marks + "\\d{3})+([" + point + "]\\d*)?";
      text =
          String.format(
              "CASE WHEN %s THEN regexp_replace(%s, %s, '', 'g') ELSE %2$s END",
              matches(raw, grouped), raw, LiteralText.quote(marks));
    }
    return point.equals(",") ? "translate(" + text + ", ',.', '.?')" : text;
  }

  @Override
  String isExact(String text, String value) {
    if (type.isFloating()) {
      return String.format(
          "CASE WHEN isfinite(%2$s) THEN NOT contains(%1$s, '_')"
              + " ELSE NOT regexp_matches(%1$s, '\\d') END",
          text, value);
    }
    String printed = "CAST(" + value + " AS VARCHAR)";
    String asPrinted =
        type.scale() == 0 ? printed + " = " + text : "starts_with(" + printed + ", " + text + ")";
    // Two numbers with the same significant digits and the same nearest double are equal.
    return String.format(
        "CASE WHEN %s THEN true ELSE %s AND %s = %s"
            + " AND TRY_CAST(%s AS DOUBLE) = CAST(%s AS DOUBLE)%s END",
        asPrinted,
        matches(text, NUMBER),
        digits(text),
        digits(printed),
        text,
        printed,
        doubtsPoints ? " AND NOT " + matches(text, ONE_OR_A_THOUSAND) : "");
  }

  private static String digits(String number) {
    return "trim(replace(regexp_extract(" + number + ", '[0-9.]+'), '.', ''), '0')";
  }

  @Override
  String cause(String raw) {
    if (doubtsPoints && raw.matches(ONE_OR_A_THOUSAND)) {
      return "has a point that may mark decimals or thousands; "
          + "set csv: {decimal_separator: \".\"} or csv: {thousands: \".\"}";
    }
    if (options.decimalSeparator().isPresent()) {
      return "does not fit " + type + ", with the separators that csv sets";
    }
    if (!raw.matches(NUMBER)) {
      return "is not a number" + remedy(raw);
    }
    double size = Math.abs(Double.parseDouble(raw));
    if (type.isFloating() || size >= type.max().doubleValue() || isNegativeUnsigned(raw)) {
      return "is out of range for " + type;
    }
    return type.scale() == 0
        ? "is not a whole number, as " + type + " requires"
        : "has more decimal places than " + type + " keeps";
  }

  private boolean isNegativeUnsigned(String raw) {
    return raw.startsWith("-") && type.min().signum() == 0;
  }

  private static String remedy(String raw) {
    if (raw.matches("[+-]?\\d{1,3},\\d{3}")) {
      return "; its comma may mark decimals or thousands: "
          + "set csv: {decimal_separator: \",\"} or csv: {thousands: \",\"}";
    }
    if (raw.matches("[+-]?\\d+,\\d+")) {
      return "; for a decimal comma, set csv: {decimal_separator: \",\"}";
    }
    Matcher grouped =
        Pattern.compile("[+-]?\\d{1,3}([.,'\\h])\\d{3}(?:\\1\\d{3})*([.,]\\d*)?").matcher(raw);
    if (grouped.matches()) {
      String mark = grouped.group(1).replaceAll("\\h", " ");
      boolean comma = grouped.group(2) != null && grouped.group(2).startsWith(",");
      return "; to read it, set csv: {thousands: \""
          + mark
          + (comma ? "\", decimal_separator: \",\"}" : "\"}");
    }
    return raw.matches("(?i)#?n/?a|null|none|nil|\\\\N|-")
        ? "; if it stands for NULL, set csv: {nullstr: '" + raw + "'}"
        : "";
  }
}
