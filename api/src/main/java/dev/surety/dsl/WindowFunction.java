package dev.surety.dsl;

import dev.surety.sql.bind.CallSyntax;

/** A function, such as {@link Functions#rowNumber}, that has a value only over a window. */
public final class WindowFunction {
  private final CallSyntax call;
  private final boolean ignoreNulls;

  WindowFunction(CallSyntax call, boolean ignoreNulls) {
    this.call = call;
    this.ignoreNulls = ignoreNulls;
  }

  /** Passing over the rows whose value is NULL, for a function that takes another row's value. */
  public WindowFunction ignoreNulls() {
    return new WindowFunction(call, true);
  }

  /** Its value for each row. */
  public Expression over(Window window) {
    return Expression.of(() -> call.over(window.syntax(), ignoreNulls));
  }
}
