package dev.surety.internal.project;

import dev.surety.BadInputException;
import dev.surety.internal.text.Snippet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javax.annotation.Nullable;

/** One model: its SQL, and its entry in {@code models} if it has one. */
public final class ModelSpec {
  private final Snippet name;
  private final Supplier<Snippet> sql;
  private final Map<Snippet, List<Snippet>> requires;
  private final List<Snippet> ensures;
  @Nullable private final Snippet reproducible;
  private final Settings settings;

  ModelSpec(
      Snippet name,
      Supplier<Snippet> sql,
      Map<Snippet, List<Snippet>> requires,
      List<Snippet> ensures,
      @Nullable Snippet reproducible,
      Settings settings) {
    this.name = name;
    this.sql = sql;
    this.requires = Collections.unmodifiableMap(new LinkedHashMap<>(requires));
    this.ensures = List.copyOf(ensures);
    this.reproducible = reproducible;
    this.settings = settings;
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

  /** By the name of a table. */
  public Map<Snippet, List<Snippet>> requires() {
    return requires;
  }

  public List<Snippet> ensures() {
    return ensures;
  }

  /** What its sink's readers may observe. */
  @Nullable
  public Snippet reproducible() {
    return reproducible;
  }

  public Settings settings() {
    return settings;
  }
}
