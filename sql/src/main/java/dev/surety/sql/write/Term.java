package dev.surety.sql.write;

/** The SQL of a value, with what must be known to put it into other SQL. */
final class Term {
  /** How tightly an operator binds, loosest first. */
  enum Level {
    UNKNOWN,
    OR,
    AND,
    NOT,
    COMPARISON,
    CONCAT,
    SUM,
    PRODUCT,
    SIGN,
    ATOM
  }

  /** Where else in its SELECT the text may be repeated. */
  enum Reach {
    /** A column of the FROM clause: anywhere, in subqueries and joins too. */
    COLUMN,
    /** A group key, or the result of an aggregate: inside other expressions. */
    OPERAND,
    /** The result of a window: inside other expressions, but not inside another window. */
    WINDOWED,
    /** Computed: only whole, since an engine types and folds a constant operand differently. */
    WHOLE,
    /** Nowhere, since a second evaluation may differ, or a constant be taken for a position. */
    ONCE
  }

  private final String text;
  private final Level level;
  private final Reach reach;
  private final boolean aggregated;

  private Term(String text, Level level, Reach reach, boolean aggregated) {
    this.text = text;
    this.level = level;
    this.reach = reach;
    this.aggregated = aggregated;
  }

  static Term column(String text) {
    return new Term(text, Level.ATOM, Reach.COLUMN, false);
  }

  static Term of(String text, Level level) {
    return new Term(text, level, Reach.WHOLE, false);
  }

  static Term atom(String text) {
    return of(text, Level.ATOM);
  }

  String text() {
    return text;
  }

  Reach reach() {
    return reach;
  }

  /** Whether the text has an aggregate call of its own SELECT. */
  boolean isAggregated() {
    return aggregated;
  }

  Term with(Reach other, boolean hasAggregate) {
    return new Term(text, level, other, hasAggregate);
  }

  /** The text, in parentheses unless it binds more tightly than {@code operator}. */
  String within(Level operator) {
    return level.compareTo(operator) > 0 ? text : "(" + text + ")";
  }

  /** The text as the first operand of an operator that associates to the left. */
  String leftOf(Level operator) {
    return level == operator ? text : within(operator);
  }
}
