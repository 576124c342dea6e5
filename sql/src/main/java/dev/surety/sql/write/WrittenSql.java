package dev.surety.sql.write;

import dev.surety.core.plan.LiteralText;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** SQL text, with what must be in place for it to mean what its plan does. */
public final class WrittenSql {
  private final String sql;
  private final Map<String, String> settings;
  private final List<Stage> stages;

  WrittenSql(String sql, Map<String, String> settings, List<Stage> stages) {
    this.sql = sql;
    this.settings = Collections.unmodifiableMap(new LinkedHashMap<>(settings));
    this.stages = List.copyOf(stages);
  }

  /** The query or expression, with no semicolon, so that it can stand inside another statement. */
  public String sql() {
    return sql;
  }

  /** The value of each engine setting that it needs. */
  public Map<String, String> settings() {
    return settings;
  }

  /** The temporary tables to fill first, in order. Only a very large pipeline has any. */
  public List<Stage> stages() {
    return stages;
  }

  /** The settings, the stages and the query, as statements that a person can run. */
  public String script() {
    StringBuilder script = new StringBuilder();
    settings.forEach((name, value) -> script.append(set(name, value)).append(";\n"));
    stages.forEach(stage -> script.append(stage.create()).append(";\n"));
    return script.append(sql).append(";\n").toString();
  }

  /** The statement that gives a setting its value. */
  public static String set(String name, String value) {
    return "SET " + name + " = " + LiteralText.quote(value);
  }

  @Override
  public String toString() {
    return script();
  }

  /** A part of a pipeline that is computed by a statement of its own. */
  public static final class Stage {
    private final String table;
    private final String query;

    Stage(String table, String query) {
      this.table = table;
      this.query = query;
    }

    public String create() {
      return "CREATE TEMPORARY TABLE " + table + " AS\n" + query;
    }

    public String drop() {
      return "DROP TABLE temp.main." + table;
    }
  }
}
