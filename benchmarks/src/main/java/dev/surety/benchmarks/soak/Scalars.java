package dev.surety.benchmarks.soak;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Random expressions over some columns. */
final class Scalars {
  /**
   * In a form, {@code $i}, {@code $d}, {@code $f}, {@code $s}, {@code $t} and {@code $b} are
   * operands.
   */
  private static final Pattern OPERAND = Pattern.compile("\\$([idfstbn])");

  /** The letters of the kinds, in their order. The letter n is a small whole number. */
  private static final String LETTERS = "idfstb";

  private static final Map<Kind, List<String>> FORMS =
      Map.of(
          Kind.INTEGER,
          List.of(
              "($i + $i)",
              "($i - $i)",
              "($i + $n)",
              "($i - $n)",
              "($i * $i)",
              "($i * $n)",
              "($i // $i)",
              "($i % $i)",
              "($i // 2)",
              "($i % 3)",
              "($i // nullif($i, 0))",
              "abs($i)",
              "(- $i)",
              "sign($i)",
              "($i & $i)",
              "CAST($i AS TINYINT)",
              "CAST($i AS BIGINT)",
              "TRY_CAST($i AS UTINYINT)",
              "CAST($d AS INTEGER)",
              "CAST($f AS INTEGER)",
              "TRY_CAST($f AS INTEGER)",
              "CAST($s AS INTEGER)",
              "TRY_CAST($s AS INTEGER)",
              "CAST($b AS INTEGER)",
              "length($s)",
              "strpos($s, $s)",
              "year($t)",
              "day($t)",
              "($t - $t)",
              "date_diff('month', $t, $t)"),
          Kind.DECIMAL,
          List.of(
              "($d + $d)",
              "($d - $d)",
              "($d * $d)",
              "($d + CAST($i AS INTEGER))",
              "($d * $n)",
              "abs($d)",
              "(- $d)",
              "round($d, 1)",
              "round($d)",
              "floor($d)",
              "ceil($d)",
              "CAST($i AS DECIMAL(9,2))",
              "CAST($d AS DECIMAL(4,1))",
              "TRY_CAST($f AS DECIMAL(9,2))"),
          Kind.DOUBLE,
          List.of(
              "($f + $f)",
              "($f - $f)",
              "($f * $f)",
              "($f / $f)",
              "($i / $i)",
              "($i / nullif($i, 0))",
              "($d / $d)",
              "($f / 2)",
              "($f + $i)",
              "abs($f)",
              "(- $f)",
              "sqrt($f)",
              "ln($f)",
              "exp($f)",
              "power($f, 2)",
              "round($f)",
              "floor($f)",
              "CAST($i AS DOUBLE)",
              "CAST($d AS DOUBLE)",
              "TRY_CAST($s AS DOUBLE)"),
          Kind.TEXT,
          List.of(
              "($s || $s)",
              "concat($s, $s)",
              "($s || '-' || $i)",
              "upper($s)",
              "lower($s)",
              "trim($s)",
              "left($s, $n)",
              "substr($s, $n, $n)",
              "replace($s, 'a', $s)",
              "CAST($i AS VARCHAR)",
              "CAST($d AS VARCHAR)",
              "CAST($t AS VARCHAR)"),
          Kind.DATE,
          List.of(
              "($t + $n)",
              "($t - $n)",
              "($t + CAST($i AS INTEGER))",
              "last_day($t)",
              "CAST(date_trunc('month', $t) AS DATE)",
              "CAST($t + INTERVAL 1 MONTH AS DATE)",
              "TRY_CAST($s AS DATE)"),
          Kind.BOOLEAN,
          List.of(
              "($b AND $b)",
              "($b OR $b)",
              "($b OR $b)",
              "(NOT $b)",
              "($b IS NOT TRUE)",
              "($s LIKE 'a%')",
              "contains($s, $s)",
              "isfinite($f)",
              "($i < $d)",
              "($i <= $f)",
              "($i = $f)"));

  private final Dice dice;
  private final List<Term> columns;

  Scalars(Dice dice, List<Term> columns) {
    this.dice = dice;
    this.columns = columns;
  }

  /** A column, more often an integer. */
  Term column() {
    Term first = dice.pick(columns);
    return first.kind == Kind.INTEGER ? first : dice.pick(columns);
  }

  /** A column of a kind, or a constant if there is none. */
  Term column(Kind kind) {
    List<Term> candidates = Term.ofKind(columns, kind);
    return candidates.isEmpty() ? constant(kind) : dice.pick(candidates);
  }

  /** Mostly a column, so that what is known of columns is carried far. */
  Term value() {
    Term column = column();
    return dice.oneIn(4)
        ? computed(dice.oneIn(5) ? dice.pick(List.of(Kind.values())) : column.kind)
        : column;
  }

  Term value(Kind kind) {
    return dice.oneIn(5) ? computed(kind) : column(kind);
  }

  Term number() {
    Term value = value();
    return value.kind.isNumeric() ? value : value(Kind.INTEGER);
  }

  Term computed(Kind kind) {
    return new Term(expression(kind, dice.oneIn(4) ? 2 : 1), kind);
  }

  Term constant(Kind kind) {
    if (dice.oneIn(25)) {
      return new Term("NULL::" + kind.type(), kind);
    }
    String sql = Cells.sql(Cells.ordinary(kind, 4, dice));
    return new Term(sql.startsWith("-") ? "(" + sql + ")" : sql, kind);
  }

  String condition() {
    return condition(dice.oneIn(3) ? 1 : 0);
  }

  String comparison() {
    return dice.pick(" = ", " <> ", " <> ", " < ", " <= ", " <= ", " > ", " >= ", " >= ");
  }

  private String condition(int depth) {
    if (depth > 0 && dice.oneIn(2)) {
      return fill(form(Kind.BOOLEAN), depth);
    }
    Term column = column();
    Kind kind = column.kind;
    String left = depth > 0 ? expression(kind, depth) : column.sql;
    switch (dice.below(12)) {
      case 0:
      case 1:
        return "(" + left + dice.pick(" IS NULL)", " IS NOT NULL)", " IS NOT NULL)");
      case 2:
        return "("
            + left
            + dice.pick(" IN (", " NOT IN (")
            + Term.list(dice.times(dice.between(1, 6), () -> constant(kind)))
            + "))";
      case 3:
        return "("
            + left
            + dice.pick(" IS DISTINCT FROM ", " IS NOT DISTINCT FROM ")
            + operand(kind, 0)
            + ")";
      case 4:
        return "("
            + left
            + dice.pick("", " NOT")
            + " BETWEEN "
            + constant(kind)
            + " AND "
            + operand(kind, 0)
            + ")";
      default:
        return "(" + left + comparison() + (dice.oneIn(2) ? constant(kind) : column(kind)) + ")";
    }
  }

  private String expression(Kind kind, int depth) {
    if (kind == Kind.BOOLEAN) {
      return condition(depth - 1);
    }
    String same = "$" + LETTERS.charAt(kind.ordinal());
    switch (dice.below(10)) {
      case 0:
      case 1:
        return fill(
            dice.pick("coalesce", "coalesce", "nullif", "least", "greatest")
                + "("
                + same
                + ", "
                + same
                + ")",
            depth);
      case 2:
      case 3:
        return fill("CASE WHEN $b THEN " + same + dice.pick("", " ELSE " + same) + " END", depth);
      case 4:
        return guarded(kind);
      default:
        return fill(form(kind), depth);
    }
  }

  /** A guarded expression under a CASE, or a constant if it is of another kind. */
  private String guarded(Kind kind) {
    Guarded risky = Guarded.next(dice, this);
    if (risky.value.kind != kind) {
      return constant(kind).sql;
    }
    return dice.oneIn(3)
        ? "CASE WHEN NOT (" + risky.guard + ") THEN NULL ELSE " + risky.value + " END"
        : "CASE WHEN " + risky.guard + " THEN " + risky.value + " END";
  }

  private String form(Kind kind) {
    return dice.pick(Objects.requireNonNull(FORMS.get(kind)));
  }

  private String fill(String form, int depth) {
    return OPERAND
        .matcher(form)
        .replaceAll(
            hole -> {
              int kind = LETTERS.indexOf(hole.group(1));
              return Matcher.quoteReplacement(
                  kind < 0
                      ? String.valueOf(dice.below(4))
                      : operand(Kind.values()[kind], depth - 1));
            });
  }

  private String operand(Kind kind, int depth) {
    if (kind == Kind.BOOLEAN) {
      return condition(0);
    }
    if (depth > 0 && dice.oneIn(2)) {
      return expression(kind, depth);
    }
    return (dice.oneIn(5) ? constant(kind) : column(kind)).sql;
  }
}
