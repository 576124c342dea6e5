package dev.surety.internal.project;

import dev.surety.core.plan.Literal;
import dev.surety.sql.bind.Environment;
import java.util.Map;

/** What queries and clauses depend on besides their tables: parameters and the time zone. */
public final class Constants {
  private final Map<String, Literal> params;
  private final String zone;

  public Constants(Map<String, Literal> params, String zone) {
    this.params = params;
    this.zone = zone;
  }

  /** An environment with these added. */
  public Environment addTo(Environment tables) {
    Environment environment = tables.withZone(zone);
    for (Map.Entry<String, Literal> param : params.entrySet()) {
      environment = environment.withParam(param.getKey(), param.getValue());
    }
    return environment;
  }
}
