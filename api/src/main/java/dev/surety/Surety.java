package dev.surety;

import dev.surety.dsl.Frame;
import dev.surety.internal.check.Toolbox;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The library itself. */
public final class Surety {
  private Surety() {}

  /** Starts to verify one query, in DuckDB's dialect. */
  public static Verification verify(String sql) {
    return new Verification(Transform.named("query").as(sql), List.of());
  }

  /** Starts to verify one query in the DSL, which is given a frame of each table by name. */
  public static Verification verify(Function<Map<String, Frame>, Frame> query) {
    return new Verification(Transform.named("query").asFunction(query), List.of());
  }

  /**
   * Starts to load DuckDB and the solver in the background, and returns at once. Calling it is
   * optional: it lets a short-lived program do other work while they load.
   */
  public static void warmUp() {
    Toolbox.warmUp();
  }

  /**
   * Frees the native memory of the parsers and solvers that are kept between proofs and are not in
   * use now. Calling it is optional. Nodes and reports stay valid, and a later proof opens new
   * ones.
   */
  public static void release() {
    Toolbox.closeIdle();
  }
}
