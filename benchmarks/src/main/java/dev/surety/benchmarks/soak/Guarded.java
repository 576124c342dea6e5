package dev.surety.benchmarks.soak;

import dev.surety.core.plan.Lists;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;

/** An expression that can raise, and a condition that keeps it from raising, or nearly does. */
final class Guarded {
  /** The kinds of the operand x and of the result, the expression, and its guards. */
  private static final List<List<String>> FORMS =
      List.of(
          List.of("INTEGER", "INTEGER", "(6 // x)", "x <> 0", "x > 0", "x >= 0", "abs(x) = 1"),
          List.of(
              "INTEGER",
              "INTEGER",
              "CAST(x AS UTINYINT)",
              "x BETWEEN 0 AND 255",
              "x IN (1, 2)",
              "x BETWEEN -1 AND 9"),
          List.of(
              "INTEGER",
              "INTEGER",
              "(CAST(x AS TINYINT) + 126)",
              "x BETWEEN -9 AND 1",
              "x BETWEEN 0 AND 2"),
          List.of("INTEGER", "DOUBLE", "ln(x)", "x > 0", "x >= 0", "NOT x <= 0"),
          List.of("INTEGER", "TEXT", "chr(CAST(x AS INTEGER))", "x BETWEEN 1 AND 9", "x < 9"),
          List.of(
              "DECIMAL", "DECIMAL", "CAST(x AS DECIMAL(2,2))", "abs(x) < 0.9", "x BETWEEN 0 AND 1"),
          List.of("DOUBLE", "DOUBLE", "sqrt(x)", "x >= 0", "x > -1", "x IS NOT NULL"),
          List.of("DOUBLE", "DOUBLE", "(1 / x)", "x >= 0.5", "x <> 0"),
          List.of(
              "DOUBLE",
              "INTEGER",
              "CAST(x AS INTEGER)",
              "x BETWEEN -9 AND 9",
              "x > 0",
              "isfinite(x)"),
          List.of(
              "TEXT",
              "INTEGER",
              "CAST(x AS INTEGER)",
              "x IN ('1', '01')",
              "TRY_CAST(x AS INTEGER) IS NOT NULL",
              "regexp_full_match(x, '[0-9]{1,3}')",
              "x <> ''"));

  final Term value;
  final String guard;

  private Guarded(Term value, String guard) {
    this.value = value;
    this.guard = guard;
  }

  static Guarded next(Dice dice, Scalars scalars) {
    Term operand = scalars.number();
    Term column = dice.oneIn(4) ? scalars.column(Kind.TEXT) : operand;
    List<String> form =
        dice.pick(Lists.filter(FORMS, each -> each.get(0).equals(column.kind.name())));
    UnaryOperator<String> fill =
        text -> text.replaceAll("\\bx\\b", Matcher.quoteReplacement(column.sql));
    return new Guarded(
        new Term(fill.apply(form.get(2)), Kind.valueOf(form.get(1))),
        fill.apply(dice.pick(form.subList(3, form.size()))));
  }
}
