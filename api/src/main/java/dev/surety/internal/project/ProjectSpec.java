package dev.surety.internal.project;

import dev.surety.core.plan.Literal;
import dev.surety.internal.text.Snippet;
import dev.surety.internal.text.TextFile;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;

/** What a project's folder declares. Its shape is checked; its SQL, types and clauses are not. */
public final class ProjectSpec {
  /** The name of the project file. */
  public static final String FILE = "surety.yml";

  private final Path folder;
  private final TextFile file;
  private final List<SourceSpec> sources;
  private final List<ModelSpec> models;
  @Nullable private final Snippet schema;
  @Nullable private final Snippet database;
  private final Map<String, Param> params;
  private final String timezone;

  ProjectSpec(
      Path folder,
      TextFile file,
      List<SourceSpec> sources,
      List<ModelSpec> models,
      @Nullable Snippet schema,
      @Nullable Snippet database,
      Map<String, Param> params,
      String timezone) {
    this.folder = folder;
    this.file = file;
    this.sources = List.copyOf(sources);
    this.models = List.copyOf(models);
    this.schema = schema;
    this.database = database;
    this.params = Collections.unmodifiableMap(new LinkedHashMap<>(params));
    this.timezone = timezone;
  }

  public Path folder() {
    return folder;
  }

  /** The project file as it was read. */
  public TextFile file() {
    return file;
  }

  public List<SourceSpec> sources() {
    return sources;
  }

  /** Those with an entry in the order written, and then those that only have a file. */
  public List<ModelSpec> models() {
    return models;
  }

  /** The file of CREATE TABLE statements. */
  @Nullable
  public Snippet schema() {
    return schema;
  }

  /** The DuckDB database whose tables are sources. */
  @Nullable
  public Snippet database() {
    return database;
  }

  /** By folded name. */
  public Map<String, Param> params() {
    return params;
  }

  /** The parameters and the time zone. */
  public Constants constants() {
    Map<String, Literal> values = new LinkedHashMap<>();
    params.forEach((name, param) -> values.put(name, param.value()));
    return new Constants(values, timezone);
  }

  public String timezone() {
    return timezone;
  }
}
