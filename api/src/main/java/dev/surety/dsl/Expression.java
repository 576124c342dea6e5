package dev.surety.dsl;

import dev.surety.core.plan.Lists;
import dev.surety.sql.bind.OrderSyntax;
import dev.surety.sql.bind.Syntax;
import dev.surety.sql.bind.Syntaxes;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import javax.annotation.Nullable;

/**
 * A value that is computed for each row, or for each group. Start one from {@link Functions}.
 *
 * <p>An operand of the type {@code Object} is an expression, or else a constant as {@link
 * Functions#lit} makes it. So a {@code String} there is text, and never a column's name.
 *
 * <p>An expression belongs to no frame. Its columns and types are checked by each method of {@link
 * Frame} that is given it, and an error names the line that wrote the wrong part.
 */
public class Expression extends Clause implements SortKey {
  private final Site site;
  private final Syntax syntax;

  /** What its column is called, or null for its text. Empty for a column, which has a name. */
  @Nullable private final String name;

  Expression(Site site, Syntax syntax, @Nullable String name) {
    this.site = site;
    this.syntax = syntax.at(site);
    this.name = name;
  }

  static Expression of(Supplier<Syntax> syntax) {
    return Site.run(site -> new Expression(site, syntax.get(), null));
  }

  /** This value under a name, as a column of a frame. */
  public Expression as(String name) {
    return new Expression(site, syntax, Arguments.name(name));
  }

  /** The sum. */
  public Expression plus(Object other) {
    return arithmetic("+", other);
  }

  /** The difference. */
  public Expression minus(Object other) {
    return arithmetic("-", other);
  }

  /** The product. */
  public Expression times(Object other) {
    return arithmetic("*", other);
  }

  /** The quotient as a floating-point number, even of integers: 7 by 2 is 3.5. */
  public Expression dividedBy(Object other) {
    return arithmetic("/", other);
  }

  /** The quotient of integers, rounded towards zero: -7 by 2 is -3. It is SQL's {@code //}. */
  public Expression truncDiv(Object divisor) {
    return of(() -> Division.truncated(syntax, Arguments.value(divisor)));
  }

  /** The quotient of integers, rounded down: -7 by 2 is -4. */
  public Expression floorDiv(Object divisor) {
    return of(() -> Division.floored(syntax, Arguments.value(divisor)));
  }

  /** The remainder with the sign of this value: -7 by 2 leaves -1. It is SQL's {@code %}. */
  public Expression truncMod(Object divisor) {
    return arithmetic("%", divisor);
  }

  /** The remainder of integers with the sign of the divisor: -7 by 2 leaves 1. */
  public Expression floorMod(Object divisor) {
    return of(() -> Division.flooredRemainder(syntax, Arguments.value(divisor)));
  }

  /** The value with the other sign. */
  public Expression negate() {
    return of(() -> Syntaxes.negate(syntax));
  }

  /** This text and then the other; NULL if either is. It is SQL's {@code ||}. */
  public Expression concat(Object other) {
    return arithmetic("||", other);
  }

  /** Whether it equals the other; NULL if either is. */
  public Expression eq(Object other) {
    return compare("=", other);
  }

  /** Whether it differs from the other; NULL if either is. */
  public Expression ne(Object other) {
    return compare("<>", other);
  }

  /** Whether it is less than the other; NULL if either is. */
  public Expression lt(Object other) {
    return compare("<", other);
  }

  /** Whether it is at most the other; NULL if either is. */
  public Expression le(Object other) {
    return compare("<=", other);
  }

  /** Whether it is greater than the other; NULL if either is. */
  public Expression gt(Object other) {
    return compare(">", other);
  }

  /** Whether it is at least the other; NULL if either is. */
  public Expression ge(Object other) {
    return compare(">=", other);
  }

  /** Whether it differs from the other, where NULL is a value like any other. */
  public Expression isDistinctFrom(@Nullable Object other) {
    return compare("IS DISTINCT FROM", other);
  }

  /** Whether it equals the other, where NULL is a value like any other. */
  public Expression isNotDistinctFrom(@Nullable Object other) {
    return compare("IS NOT DISTINCT FROM", other);
  }

  /** Whether it is at least {@code low} and at most {@code high}. */
  public Expression between(Object low, Object high) {
    return of(() -> Syntaxes.between(syntax, Arguments.value(low), Arguments.value(high)));
  }

  /** Whether it is NULL. */
  public Expression isNull() {
    return of(() -> Syntaxes.isNull(syntax, false));
  }

  /** Whether it is not NULL. */
  public Expression isNotNull() {
    return of(() -> Syntaxes.isNull(syntax, true));
  }

  /** Whether it equals one of the choices. */
  public Expression in(Object choice, @Nullable Object... more) {
    return in(Arguments.all(choice, more));
  }

  /** Whether it equals one of the choices; false if there are none. */
  public Expression in(Collection<?> choices) {
    return of(
        () ->
            choices.isEmpty()
                ? Arguments.value(false)
                : Syntaxes.in(syntax, Arguments.values(choices)));
  }

  /** Whether it equals a value in the one column of a frame. */
  public Expression in(Frame choices) {
    return of(() -> Syntaxes.inQuery(syntax, choices.relation()));
  }

  /** The opposite of {@code in}. As in SQL, it is never true if a choice is NULL. */
  public Expression notIn(Object choice, @Nullable Object... more) {
    return in(choice, more).not();
  }

  /** The opposite of {@code in}. As in SQL, it is never true if a choice is NULL. */
  public Expression notIn(Collection<?> choices) {
    return in(choices).not();
  }

  /** The opposite of {@code in}. As in SQL, it is never true if the frame holds a NULL. */
  public Expression notIn(Frame choices) {
    return in(choices).not();
  }

  /** Whether it matches a pattern, in which {@code %} is any text and {@code _} any character. */
  public Expression like(Object pattern) {
    return compare("LIKE", pattern);
  }

  /** The opposite of {@link #like}. */
  public Expression notLike(Object pattern) {
    return compare("NOT LIKE", pattern);
  }

  /** As {@link #like}, without regard to letter case. */
  public Expression ilike(Object pattern) {
    return compare("ILIKE", pattern);
  }

  /** Whether it starts with some text, in which no character is special. */
  public Expression startsWith(Object prefix) {
    return Functions.call("starts_with", this, prefix);
  }

  /** Whether it ends with some text, in which no character is special. */
  public Expression endsWith(Object suffix) {
    return Functions.call("ends_with", this, suffix);
  }

  /** Whether it holds some text, in which no character is special. */
  public Expression contains(Object part) {
    return Functions.call("contains", this, part);
  }

  /** Whether both are true. Both are computed, so neither guards the other. */
  public Expression and(Expression other) {
    return of(() -> Syntaxes.and(List.of(syntax, other.syntax)));
  }

  /** Whether either is true. Both are computed, so neither guards the other. */
  public Expression or(Expression other) {
    return of(() -> Syntaxes.or(List.of(syntax, other.syntax)));
  }

  /** The opposite condition; NULL if this one is. */
  public Expression not() {
    return of(() -> Syntaxes.not(syntax));
  }

  /** The value as a type that DuckDB names, such as {@code BIGINT} or {@code DECIMAL(9,2)}. */
  public Expression cast(String type) {
    return of(() -> Syntaxes.cast(syntax, Bridge.READER.type(type), false));
  }

  /** As {@link #cast}, but NULL where that would fail. */
  public Expression tryCast(String type) {
    return of(() -> Syntaxes.cast(syntax, Bridge.READER.type(type), true));
  }

  /** Least first. */
  public Ordering asc() {
    return new Ordering(new OrderSyntax(syntax, false, false));
  }

  /** Greatest first. */
  public Ordering desc() {
    return new Ordering(new OrderSyntax(syntax, true, false));
  }

  @Override
  public Ordering ordering() {
    return asc();
  }

  private Expression arithmetic(String operator, Object other) {
    return of(() -> Syntaxes.arithmetic(syntax, operator, Arguments.value(other)));
  }

  private Expression compare(String operator, @Nullable Object other) {
    return of(() -> Syntaxes.compare(syntax, operator, Arguments.value(other)));
  }

  Syntax syntax() {
    return syntax;
  }

  /** Whether {@link #as} has named it. */
  boolean isNamed() {
    return name != null && !name.isEmpty();
  }

  static List<String> names(List<Expression> items) {
    return Lists.map(items, item -> item.name == null ? item.toString() : item.name);
  }

  @Override
  Site site() {
    return site;
  }

  @Override
  List<Expression> values() {
    return List.of(this);
  }

  /** The expression as SQL, without its name. A subquery is shown as {@code (SELECT ...)}. */
  @Override
  public String toString() {
    return syntax.toString();
  }
}
