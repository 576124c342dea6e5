package dev.surety.core.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/** An aggregate, ranking or navigation function over a frame. */
public final class WindowCall {
  private final AggregateCall call;
  private final Frame frame;
  private final boolean ignoreNulls;

  public WindowCall(AggregateCall call, Frame frame, boolean ignoreNulls) {
    this.call = call;
    this.frame = frame;
    this.ignoreNulls = ignoreNulls;
  }

  public AggregateCall call() {
    return call;
  }

  public Frame frame() {
    return frame;
  }

  public boolean ignoreNulls() {
    return ignoreNulls;
  }

  public Column output() {
    return call.output();
  }

  public List<Expr> expressions() {
    return Lists.concat(call.expressions(), frame.expressions());
  }

  public WindowCall map(UnaryOperator<Expr> rewrite) {
    return new WindowCall(call.map(rewrite), frame.map(rewrite), ignoreNulls);
  }
}
