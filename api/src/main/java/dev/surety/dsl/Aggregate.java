package dev.surety.dsl;

import dev.surety.sql.bind.CallSyntax;
import java.util.function.Supplier;

/** A function of many rows: those of a group, or by {@link #over} those of a window. */
public final class Aggregate extends Expression {
  private final CallSyntax call;

  private Aggregate(Site site, CallSyntax call) {
    super(site, call.plain(), null);
    this.call = call;
  }

  static Aggregate calling(Supplier<CallSyntax> call) {
    return Site.run(site -> new Aggregate(site, call.get()));
  }

  /** Over each distinct value once. */
  public Aggregate distinct() {
    return calling(call::distinct);
  }

  /** Over only the rows on which a condition is true. That does not guard its arguments. */
  public Aggregate filter(Expression condition) {
    return calling(() -> call.filter(condition.syntax()));
  }

  /** Over the rows in an order, for a function that depends on one. */
  public Aggregate orderBy(SortKey key, SortKey... more) {
    return calling(() -> call.orderBy(Arguments.order(Arguments.all(key, more))));
  }

  /** For each row, over the rows of its frame in a window. */
  public Expression over(Window window) {
    return of(() -> call.over(window.syntax(), false));
  }
}
