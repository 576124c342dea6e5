package dev.surety.sql.bind;

import dev.surety.core.plan.PlanException;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;

/** The most that is read. Past these, text is refused before it can exhaust a stack or the heap. */
final class Limits {
  static final int TEXT_LENGTH = 2_000_000;

  /** Brackets inside brackets. */
  static final int BRACKETS = 200;

  /** Expressions, joins, queries and CTEs inside each other. {@code a + b + c} is three deep. */
  static final int NESTING = 600;

  /** Expressions and queries bound, counting each use of an alias or a macro anew. */
  static final int STEPS = 1_000_000;

  /** Columns of one step of a {@link Relation}. */
  static final int COLUMNS = 100_000;

  /** Uses of macros, and of aliases whose expression is computed anew. */
  static final int EXPANSIONS = 20_000;

  /** The size of an operand that its operator needs twice, as BETWEEN does. */
  static final int COPIED_NODES = 5_000;

  /** The parser copies the operand of {@code CASE x WHEN} for each branch. */
  private static final int CASE_OPERANDS = 3;

  private Limits() {}

  /** The tokens of a text that is within the limits. */
  static List<Token> tokens(String text) {
    if (text.length() > TEXT_LENGTH) {
      throw exceeded("the text is longer than " + TEXT_LENGTH + " characters", 0);
    }
    if (text.indexOf('\0') >= 0) {
      throw Errors.of(Errors.SYNTAX, "the text holds a NUL character", text.indexOf('\0'));
    }
    List<Token> tokens = Lexer.tokens(text);
    Deque<Boolean> inOperand = new ArrayDeque<>();
    for (Token token : tokens) {
      if (token.depth() > BRACKETS) {
        throw exceeded("brackets are nested more than " + BRACKETS + " deep", token.start());
      }
      if (token.is("case")) {
        if (inOperand.size() > NESTING) {
          throw tooDeep(token.start());
        }
        if (Collections.frequency(inOperand, true) >= CASE_OPERANDS) {
          throw exceeded(
              "CASE operands are nested more than " + CASE_OPERANDS + " deep", token.start());
        }
        inOperand.push(true);
      } else if ((token.is("when") || token.is("end")) && !inOperand.isEmpty()) {
        inOperand.pop();
        if (token.is("when")) {
          inOperand.push(false);
        }
      }
    }
    return tokens;
  }

  static PlanException tooDeep(int position) {
    return exceeded("the query is nested more than " + NESTING + " deep", position);
  }

  static PlanException tooManyParts(int position) {
    return exceeded("the query is too large once its aliases and macros are expanded", position);
  }

  static PlanException exceeded(String message, int position) {
    return Errors.of(Errors.TOO_LARGE, message, position);
  }
}
