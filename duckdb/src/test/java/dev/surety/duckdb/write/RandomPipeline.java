package dev.surety.duckdb.write;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A seeded series of SELECTs over the tables t and u and over each other, all with the columns
 * {@code a INT, b INT, s VARCHAR}. What can raise stands only where the reference lets a guard
 * protect it, so if no step raises when it is computed alone, the whole must not.
 */
final class RandomPipeline {
  private static final Pattern HOLE = Pattern.compile("<(\\w+)>");
  private static final Pattern STEP = Pattern.compile("step(\\d+)");

  private static final List<String> QUERIES =
      List.of(
          "SELECT <list> FROM <rel> x WHERE <test>",
          "SELECT <list> FROM <rel> x WHERE <guard>",
          "SELECT <list> FROM <rel> x WHERE <guard> AND <test>",
          "SELECT <list> FROM <rel> x",
          "SELECT <list> FROM <model> x WHERE <risky> <op> <const>",
          "SELECT DISTINCT <list> FROM <rel> x WHERE <guard>",
          "SELECT <list> FROM <rel> x <join> <rel> y ON <on>",
          "SELECT <list> FROM <rel> x JOIN u y ON x.s = y.s AND x.a = y.a",
          "SELECT <int> a, y.b, y.s FROM <rel> x <outer> <rel> y ON <on> WHERE <test>",
          "SELECT <int> a, count(*)::INT b, x.s FROM <rel> x WHERE <guard> GROUP BY 1, 3",
          "SELECT max(<int>) a, min(x.b) b, x.s FROM <rel> x WHERE <test> GROUP BY s",
          "SELECT TRY_CAST(x.s AS INT) a, CAST(x.s AS INT) b, x.s FROM <rel> x GROUP BY s"
              + " HAVING min(x.b) > 0",
          "SELECT x.a, max(<int>) b, x.s FROM <rel> x WHERE <guard> GROUP BY ROLLUP (x.a, x.s)",
          "SELECT x.a, max(<int>) OVER (PARTITION BY x.a) b, x.s FROM <rel> x WHERE <guard>",
          "SELECT <list> FROM <rel> x QUALIFY row_number() OVER (PARTITION BY x.s ORDER BY x.b, x.a) = 1",
          "SELECT * FROM <rel> x ORDER BY a DESC, b, s LIMIT 4",
          "SELECT y.a, x.b, y.s FROM <rel> x LEFT JOIN LATERAL (SELECT max(z.a) a, min(z.s) s"
              + " FROM <rel> z WHERE z.b <op> x.a) y ON TRUE",
          "SELECT unnest([<int>, x.a]) a, x.b, x.s FROM <rel> x WHERE <guard>",
          "SELECT (SELECT max(z.a) FROM <rel> z WHERE z.b = x.a) a, <int> b, x.s FROM <rel> x WHERE <guard>",
          "SELECT rank() OVER (ORDER BY <int>)::INT a, min(x.a) OVER (PARTITION BY x.b) b, x.s"
              + " FROM <rel> x WHERE <guard>",
          "SELECT <list> FROM <rel> x WHERE <guard> <setop> SELECT * FROM <rel> y",
          "SELECT * FROM <rel> y <setop> SELECT * FROM <model> x WHERE <risky> <op> <const>");

  private final Random random;
  private final List<String> steps = new ArrayList<>();
  private final List<Integer> models = new ArrayList<>();

  RandomPipeline(long seed) {
    random = new Random(seed);
    int count = 2 + random.nextInt(4);
    for (int i = 0; i < count; i++) {
      steps.add(fill(QUERIES.get(random.nextInt(QUERIES.size()))));
      if (i == count - 1 || random.nextInt(3) == 0) {
        models.add(i);
      }
    }
  }

  /** Each SELECT alone, in which {@code step0} names the result of the first. */
  List<String> steps() {
    return steps;
  }

  /** The same as models, with the steps that are none nested in their readers. */
  List<String> models() {
    List<String> texts = new ArrayList<>();
    models.forEach(step -> texts.add(nest(steps.get(step))));
    return texts;
  }

  private String nest(String sql) {
    return STEP.matcher(sql)
        .replaceAll(
            match -> {
              int step = Integer.parseInt(match.group(1));
              return models.contains(step)
                  ? "m" + (models.indexOf(step) + 1)
                  : "(" + nest(steps.get(step)) + ")";
            });
  }

  private String fill(String template) {
    return HOLE.matcher(template)
        .replaceAll(match -> Matcher.quoteReplacement(fill(choose(match.group(1)))));
  }

  private String choose(String hole) {
    switch (hole) {
      case "rel":
        int step = steps.size() - 1 - random.nextInt(4) / 3;
        return step < 0 || random.nextInt(5) == 0 ? any("t", "t", "u") : "step" + step;
      case "model":
        return models.isEmpty() ? "u" : "step" + models.get(models.size() - 1);
      case "list":
        return any("<int> a, x.b, x.s", "x.a, <int> b, x.s", "x.a, x.b, x.s");
      case "int":
        return any("x.a", "x.b", "<risky>", "<risky>", "CASE WHEN <guard> THEN <risky> END", "1");
      case "risky":
        return any(
            "CAST(x.s AS INT)",
            "CAST(x.s AS INT) + x.b",
            "ascii(chr(x.b * 10 - 1))",
            "ascii(chr(x.a))",
            "CASE WHEN CAST(x.s AS INT) IN (1, 2, 3, 5, 7) THEN 2 ELSE 3 END");
      case "guard":
        return any("x.b > 0", "x.b + x.b <> 0", "x.s <> 'bad'", "x.s IN (SELECT s FROM u)");
      case "test":
        return any(
            "x.a <op> <const>",
            "x.b <op> <const>",
            "x.a * -1 <op> -<const>",
            "x.a IN (1, 2, 3, 7, 8, 9)",
            "(x.a <op> <const> OR x.b IS NULL)",
            "NOT (x.a = x.b OR (x.a IS NULL AND x.b IS NULL))",
            "x.a <op> (SELECT min(z.a) FROM <rel> z WHERE z.b = x.b)",
            "x.a NOT IN (SELECT z.b FROM <rel> z WHERE z.b > 1)",
            "x.b IN (SELECT z.a FROM <rel> z)",
            "NOT EXISTS (FROM <rel> z WHERE z.a = x.a AND z.b <op> x.b)");
      case "on":
        return any("x.a = y.a", "x.a = y.b", "x.b = y.a AND y.b <op> <const>", "x.a = y.a + 1");
      case "join":
        return any("JOIN", "SEMI JOIN", "ANTI JOIN", "<outer>");
      case "outer":
        return any("LEFT JOIN", "RIGHT JOIN", "FULL JOIN");
      case "setop":
        return any("UNION ALL", "UNION", "EXCEPT", "INTERSECT", "EXCEPT ALL");
      case "op":
        return any("=", "<>", "<", ">", ">=");
      case "const":
        return any("1", "2", "3", "7");
      default:
        throw new IllegalArgumentException(hole);
    }
  }

  private String any(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
