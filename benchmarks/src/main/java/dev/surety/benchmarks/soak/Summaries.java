package dev.surety.benchmarks.soak;

import dev.surety.core.plan.Lists;
import java.util.List;

/**
 * Random aggregates and window functions over some columns. Most of them share their arguments,
 * partition and order, since the prover's lemmas are about calls that do.
 */
final class Summaries {
  private final Dice dice;
  private final Scalars scalars;
  private final List<Term> columns;
  private final List<Term> arguments;
  private final List<Term> partition;
  private final List<Term> sorted;
  private final String order;
  private final String filter;

  Summaries(Dice dice, List<Term> columns) {
    this.dice = dice;
    this.columns = columns;
    this.scalars = new Scalars(dice, columns);
    Term first = scalars.value();
    this.arguments = List.of(first, first, scalars.value(first.kind));
    this.partition = dice.times(dice.oneIn(3) ? 0 : dice.oneIn(5) ? 2 : 1, scalars::column);
    Term leading = dice.oneIn(3) && columns.contains(first) ? first : scalars.column();
    this.sorted = dice.oneIn(3) ? List.of(leading, scalars.column()) : List.of(leading);
    this.order = order(dice, sorted);
    this.filter = scalars.condition();
  }

  static String order(Dice dice, List<Term> keys) {
    return " ORDER BY "
        + String.join(
            ", ",
            Lists.map(
                keys,
                key -> key + dice.pick("", "", " DESC") + dice.pick("", "", "", " NULLS FIRST")));
  }

  /** The terms that the calls speak of, and that are worth selecting beside them. */
  List<Term> subjects() {
    return Lists.concat(partition, sorted, arguments.subList(0, 1));
  }

  Term aggregate() {
    Term call = plainAggregate();
    return new Term(
        call
            + dice.sometimes(
                6, () -> " FILTER (WHERE " + (dice.oneIn(3) ? scalars.condition() : filter) + ")"),
        call.kind);
  }

  private Term plainAggregate() {
    Term x = dice.pick(arguments);
    String distinct = dice.sometimes(6, () -> "DISTINCT ");
    switch (dice.below(x.kind.isNumeric() ? 16 : 10)) {
      case 0:
      case 1:
        return new Term("count(*)", Kind.INTEGER);
      case 2:
      case 3:
        return new Term("count(" + distinct + x + ")", Kind.INTEGER);
      case 4:
        return new Term(
            dice.pick("first(", "last(", "any_value(") + x + dice.pick("", order) + ")", x.kind);
      case 5:
        return rareAggregate(x);
      case 10:
      case 11:
      case 12:
      case 13:
        return new Term("sum(" + distinct + x + ")", x.kind);
      case 14:
        return new Term("avg(" + distinct + x + ")", Kind.DOUBLE);
      case 15:
        return dice.oneIn(2)
            ? new Term(dice.pick("var_pop(", "stddev_samp(", "avg(") + x + ")", Kind.DOUBLE)
            : new Term("median(" + x + ")", x.kind == Kind.DECIMAL ? x.kind : Kind.DOUBLE);
      default:
        return new Term(dice.pick("min(", "max(") + x + ")", x.kind);
    }
  }

  private Term rareAggregate(Term x) {
    switch (dice.below(6)) {
      case 0:
        return new Term(dice.pick("bool_and(", "bool_or(") + filter + ")", Kind.BOOLEAN);
      case 1:
        return new Term("count_if(" + filter + ")", Kind.INTEGER);
      case 2:
        return new Term(
            "string_agg(" + scalars.value(Kind.TEXT) + ", ','" + dice.pick("", order) + ")",
            Kind.TEXT);
      case 3:
        return new Term(
            dice.oneIn(2) ? "mode(" + x + ")" : "quantile_disc(" + x + ", 0.5)", x.kind);
      default:
        return new Term(dice.pick("arg_min(", "arg_max(") + x + ", " + sorted.get(0) + ")", x.kind);
    }
  }

  Term window() {
    Term x = dice.pick(arguments);
    String nulls = dice.sometimes(6, () -> " IGNORE NULLS");
    switch (dice.below(12)) {
      case 0:
      case 1:
        return rank();
      case 2:
        return dice.oneIn(2)
            ? new Term("ntile(" + dice.between(1, 3) + ")" + over(true, ""), Kind.INTEGER)
            : new Term(dice.pick("percent_rank()", "cume_dist()") + over(true, ""), Kind.DOUBLE);
      case 3:
      case 4:
        String offset =
            dice.pick(
                "",
                "",
                ", 2",
                ", 0",
                ", -1",
                ", 1, " + scalars.column(x.kind),
                ", 1, " + scalars.constant(x.kind));
        return new Term(
            dice.pick("lag(", "lead(") + x + offset + nulls + ")" + over(true, ""), x.kind);
      case 5:
      case 6:
        String call =
            dice.pick(
                "first_value(" + x,
                "last_value(" + x,
                "nth_value(" + x + ", " + dice.between(1, 2));
        return new Term(call + nulls + ")" + over(true, frame()), x.kind);
      default:
        Term aggregate = aggregate();
        return new Term(
            aggregate + (dice.oneIn(3) ? over(false, "") : over(true, frame())), aggregate.kind);
    }
  }

  Term rank() {
    return new Term(
        dice.pick("row_number()", "row_number()", "rank()", "dense_rank()") + over(true, ""),
        Kind.INTEGER);
  }

  private String over(boolean ordered, String frame) {
    List<Term> keys = dice.oneIn(8) ? dice.some(columns, 2) : partition;
    boolean reordered = !frame.contains("RANGE") && dice.oneIn(8);
    return " OVER ("
        + (keys.isEmpty() ? "" : "PARTITION BY " + Term.list(keys))
        + (!ordered
            ? ""
            : reordered ? order(dice, dice.oneIn(2) ? sorted : dice.some(columns, 2)) : order)
        + frame
        + ")";
  }

  private String frame() {
    if (dice.oneIn(3)) {
      return "";
    }
    String unit = dice.pick("ROWS", "ROWS", "RANGE", "GROUPS");
    boolean measures =
        !unit.equals("RANGE") || (sorted.size() == 1 && sorted.get(0).kind.isNumeric());
    List<String> bounds =
        measures
            ? List.of(
                "UNBOUNDED PRECEDING",
                dice.below(3) + " PRECEDING",
                "CURRENT ROW",
                dice.below(3) + " FOLLOWING",
                "UNBOUNDED FOLLOWING")
            : List.of("UNBOUNDED PRECEDING", "CURRENT ROW", "UNBOUNDED FOLLOWING");
    int start = dice.below(bounds.size() - 1);
    String end = bounds.get(dice.between(Math.max(start, 1), bounds.size() - 1));
    return " "
        + unit
        + " BETWEEN "
        + bounds.get(start)
        + " AND "
        + end.replaceFirst("\\d", String.valueOf(dice.below(3)))
        + dice.sometimes(5, () -> " EXCLUDE " + dice.pick("CURRENT ROW", "GROUP", "TIES"));
  }
}
