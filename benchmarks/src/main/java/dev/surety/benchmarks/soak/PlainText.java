package dev.surety.benchmarks.soak;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Rewords a random query where DuckDB gets it wrong even with its optimizer off. */
final class PlainText {
  private static final Pattern ONE_SIDED_FRAME =
      Pattern.compile(
          "(?:ROWS|GROUPS) BETWEEN (\\d) (PRECEDING|FOLLOWING) AND (\\d) \\2(?: EXCLUDE [A-Z ]+)?");
  private static final Pattern REPEATED_KEY = Pattern.compile("(PARTITION BY ([\\w.]+)), \\2\\b");
  private static final String EMPTY_FRAME =
      "ROWS BETWEEN CURRENT ROW AND CURRENT ROW EXCLUDE CURRENT ROW";

  private PlainText() {}

  /**
   * A comment for the end of an aggregation with no GROUP BY. Written out it changes no row, but in
   * a correlated query it keeps DuckDB from losing the row of an aggregate over no rows.
   */
  static String totalHint(boolean hasHaving) {
    return " /*+ " + (hasHaving ? "AND" : "HAVING") + " count(*) >= 0 */";
  }

  /**
   * The query with its hints written out, no partition key twice, and no frame that ends before it
   * starts.
   */
  static String of(String sql) {
    String hinted = sql.replace("/*+", "").replace("*/", "");
    return ONE_SIDED_FRAME
        .matcher(REPEATED_KEY.matcher(hinted).replaceAll("$1"))
        .replaceAll(frame -> isCrossed(frame) ? EMPTY_FRAME : frame.group());
  }

  private static boolean isCrossed(MatchResult frame) {
    int growth = Integer.parseInt(frame.group(3)) - Integer.parseInt(frame.group(1));
    return frame.group(2).equals("PRECEDING") ? growth > 0 : growth < 0;
  }
}
