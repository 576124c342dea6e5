package dev.surety.duckdb.source;

import dev.surety.core.plan.Type;
import java.util.regex.Pattern;

/** Text or JSON to a type that is neither a number nor a date. */
final class CastConversion extends Conversion {
  /** In the name of a nested type: something in quotes, as group 1, or an exact number type. */
  private static final Pattern EXACT_NUMBER =
      Pattern.compile(
          "(\"[^\"]*\"|'[^']*')"
              + "|\\b(U?(TINYINT|SMALLINT|INTEGER|BIGINT|HUGEINT)|DECIMAL\\([\\d, ]+\\))(?=[\\[,)])");

  private final String from;

  CastConversion(Type type, String from) {
    super(type);
    this.from = from;
  }

  @Override
  String cast(String text) {
    String typed = "CAST(" + text + " AS " + from + ")";
    // TRY_CAST would hide a bad element of a list as a NULL one.
    return type.isNested() ? "CAST(" + typed + " AS " + type + ")" : super.cast(typed);
  }

  @Override
  String isExact(String text, String value) {
    if (type.sql().equals("TIME")) {
      return matches(text, "\\d{1,2}:\\d\\d(:\\d\\d(\\.\\d{0,6}0*)?)?");
    }
    if (type.is(Type.Kind.INTERVAL) || type.sql().equals("TIME WITH TIME ZONE")) {
      return "NOT " + matches(text, ".*\\.\\d{6}0*[1-9].*");
    }
    // A number that was rounded differs when both are read with doubles in its place.
    String wide =
        EXACT_NUMBER
            .matcher(type.sql())
            .replaceAll(found -> found.group(1) == null ? "DOUBLE" : "$1");
    return type.isNested() && !wide.equals(type.sql())
        ? String.format(
            "CAST(%s AS %s) IS NOT DISTINCT FROM TRY_CAST(CAST(%s AS %s) AS %2$s)",
            value, wide, text, from)
        : "true";
  }
}
