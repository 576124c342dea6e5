package dev.surety.testing;

import dev.surety.Node;
import dev.surety.Result;

/** The engine that is built in. */
final class DuckDbEngine implements Engine {
  static final Engine INSTANCE = new DuckDbEngine();

  private DuckDbEngine() {}

  @Override
  public String name() {
    return "duckdb";
  }

  @Override
  public Result audit(Node node) {
    return node.audit();
  }

  @Override
  public String toString() {
    return name();
  }
}
