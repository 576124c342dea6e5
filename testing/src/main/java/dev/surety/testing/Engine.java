package dev.surety.testing;

import dev.surety.Node;
import dev.surety.Result;
import dev.surety.core.plan.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;

/**
 * Something that computes nodes, for a test to run on. DuckDB is always installed; others are found
 * by {@link ServiceLoader}.
 */
public interface Engine {
  /** Its name in lower case, such as {@code duckdb}. */
  String name();

  /** Computes a node whose sources have rows, and tests all that {@link Node#audit()} does. */
  Result audit(Node node);

  /** The engine that every node runs on unless another is chosen. */
  static Engine duckDb() {
    return DuckDbEngine.INSTANCE;
  }

  /** DuckDB, and then the engines on the class path, by name. */
  static List<Engine> installed() {
    List<Engine> others = new ArrayList<>();
    ServiceLoader.load(Engine.class).forEach(others::add);
    others.sort(Comparator.comparing(Engine::name));
    return Lists.concat(List.of(duckDb()), others);
  }
}
