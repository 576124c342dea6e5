package dev.surety.core.plan;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** SQL identifiers, which match without regard to the case of ASCII letters, as in DuckDB. */
public final class Names {
  private static final Pattern PLAIN = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  /** DuckDB's keywords that cannot stand bare as a column's name. */
  private static final Set<String> RESERVED =
      Set.of(
          ("all analyse analyze and anti any array as asc asof asymmetric at authorization "
                  + "binary both by case cast check collate collation column columns concurrently "
                  + "constraint create cross default deferrable desc describe distinct do else end "
                  + "except false fetch for foreign freeze from full generated glob group having "
                  + "ilike in initially inner intersect into is isnull join lambda lateral leading "
                  + "left like limit map natural not notnull null offset on only or order outer "
                  + "overlaps pivot pivot_longer pivot_wider placing positional primary qualify "
                  + "references returning right select semi show similar some struct summarize "
                  + "symmetric table tablesample then to trailing true try_cast union unique unpack "
                  + "unpivot using variadic verbose when where window with ")
              .split(" "));

  private Names() {}

  /** The form under which names that match are equal. */
  public static String fold(String name) {
    char[] chars = name.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      if (chars[i] >= 'A' && chars[i] <= 'Z') {
        chars[i] = Character.toLowerCase(chars[i]);
      }
    }
    return new String(chars);
  }

  public static String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** A table's name, which may be qualified, as {@code raw.orders}. */
  public static String quoteQualified(String name) {
    return String.join(".", Lists.map(List.of(name.split("\\.", -1)), Names::quote));
  }

  public static String quoteIfNeeded(String name) {
    return PLAIN.matcher(name).matches() && !RESERVED.contains(fold(name)) ? name : quote(name);
  }

  /** The candidate that {@code name} is most likely a slip for, if any is near. */
  public static Optional<String> nearest(String name, Collection<String> candidates) {
    String folded = fold(name);
    int reach = Math.max(1, Math.min(3, (name.length() + 1) / 3));
    return candidates.stream()
        .filter(candidate -> Math.abs(candidate.length() - name.length()) <= reach)
        .filter(candidate -> distance(folded, fold(candidate)) <= reach)
        .min(Comparator.comparingInt(candidate -> distance(folded, fold(candidate))));
  }

  /** The edit distance, with a swap of neighbours as one edit. */
  private static int distance(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
