package dev.surety.sql.bind;

import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import java.util.List;
import javax.annotation.Nullable;

/**
 * An expression that a program builds, by {@link Syntaxes} and {@link CallSyntax}. It becomes the
 * tree that the parser would make of its text, so the binder treats both alike. Immutable.
 */
public final class Syntax {
  /** How tightly an operator binds in the text, from the loosest. */
  enum Level {
    OR,
    AND,
    NOT,
    TEST,
    CONCAT,
    SUM,
    PRODUCT,
    ATOM
  }

  /** Makes an expression's node from those of its operands. */
  interface Shape {
    Node node(List<Node> operands, int position, Assembly assembly);
  }

  /** Binding a subquery takes about as much stack as this many operators. */
  private static final int SUBQUERY_DEPTH = 2;

  private final Level level;
  private final List<String> template;
  private final List<Syntax> operands;
  private final Shape shape;
  private final List<Relation> subqueries;
  private final int depth;
  private final long size;
  @Nullable private final Object origin;

  /** The text is {@code template}, with an operand between each two of its parts. */
  Syntax(Level level, List<String> template, List<Syntax> operands, Shape shape) {
    this(level, template, operands, shape, List.of());
  }

  /** An expression that itself reads {@code queries}. */
  Syntax(
      Level level,
      List<String> template,
      List<Syntax> operands,
      Shape shape,
      List<Relation> queries) {
    this.level = level;
    this.template = template;
    this.operands = operands;
    this.shape = shape;
    this.subqueries = Lists.concat(queries, Lists.flatMap(operands, Syntax::subqueries));
    this.origin = null;
    int deepest = queries.isEmpty() ? 0 : queries.get(0).depth() + SUBQUERY_DEPTH;
    long parts = 1;
    for (Syntax operand : operands) {
      deepest = Math.max(deepest, operand.depth);
      parts += operand.size;
    }
    this.depth = deepest + 1;
    this.size = parts;
    if (depth > Limits.NESTING) {
      throw Limits.tooDeep(Expr.NOWHERE);
    }
    if (size > Limits.STEPS) {
      throw Limits.exceeded(
          "the expression has more than " + Limits.STEPS + " parts", Expr.NOWHERE);
    }
  }

  private Syntax(Syntax other, Object origin) {
    this.level = other.level;
    this.template = other.template;
    this.operands = other.operands;
    this.shape = other.shape;
    this.subqueries = other.subqueries;
    this.depth = other.depth;
    this.size = other.size;
    this.origin = origin;
  }

  /** This expression with the place that wrote it. Its parts that have none share that place. */
  public Syntax at(Object place) {
    return new Syntax(this, place);
  }

  /** Whether it reads a query, which its text does not spell out. */
  public boolean hasSubquery() {
    return !subqueries.isEmpty();
  }

  /** How deep it is nested, with the steps of its subqueries. */
  int depth() {
    return depth;
  }

  /** The queries that it reads, once for each mention. */
  List<Relation> subqueries() {
    return subqueries;
  }

  /** Its operands if it is an operator of this level, and otherwise itself. */
  List<Syntax> partsAt(Level wanted) {
    return level == wanted ? operands : List.of(this);
  }

  /** This expression, in brackets if it binds less tightly than {@code least}. */
  Syntax within(Level least) {
    return level.compareTo(least) >= 0
        ? this
        : new Syntax(
            Level.ATOM, List.of("(", ")"), List.of(this), (nodes, at, assembly) -> nodes.get(0));
  }

  /** This expression with another shape around its node, and the same text. */
  Syntax wrapped(Shape outer) {
    return new Syntax(Level.ATOM, List.of("", ""), List.of(within(Level.ATOM)), outer);
  }

  Node node(Assembly assembly, int outerPosition) {
    int position = origin == null ? outerPosition : assembly.position(origin);
    return shape.node(
        Lists.map(operands, operand -> operand.node(assembly, position)), position, assembly);
  }

  /** The expression as SQL. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    write(text);
    return text.toString();
  }

  private void write(StringBuilder text) {
    text.append(template.get(0));
    for (int i = 0; i < operands.size(); i++) {
      operands.get(i).write(text);
      text.append(template.get(i + 1));
    }
  }
}
