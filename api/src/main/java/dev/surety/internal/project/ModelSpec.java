package dev.surety.internal.project;

import dev.surety.BadInputException;
import dev.surety.internal.text.Snippet;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javax.annotation.Nullable;

/** One model: its SQL, and its entry in {@code models} if it has one. */
public final class ModelSpec {
  private final Snippet name;
  private final Supplier<Snippet> sql;
  private final Contract contract;
  @Nullable private final SinkSpec sink;

  ModelSpec(
      Snippet name,
      Supplier<Snippet> sql,
      Map<Snippet, List<Snippet>> requires,
      List<Snippet> ensures,
      @Nullable SinkSpec sink,
      Settings settings) {
    this.name = name;
    this.sql = sql;
    this.contract = Contract.written(requires, ensures, settings);
    this.sink = sink;
  }

  public Snippet name() {
    return name;
  }

  /**
   * The query, from the project file or from the model's own.
   *
   * @throws BadInputException if its file cannot be read
   */
  public Snippet readSql() {
    return sql.get();
  }

  public Contract contract() {
    return contract;
  }

  @Nullable
  public SinkSpec sink() {
    return sink;
  }
}
