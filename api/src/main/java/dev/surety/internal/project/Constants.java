package dev.surety.internal.project;

import dev.surety.core.plan.Literal;
import dev.surety.sql.bind.Environment;
import dev.surety.sql.bind.StoredMacros;
import java.util.Map;

/**
 * What queries and clauses depend on besides their tables: parameters, the time zone and macros.
 */
public final class Constants {
  private final Map<String, Literal> params;
  private final String zone;
  private final StoredMacros macros;

  public Constants(Map<String, Literal> params, String zone) {
    this(params, zone, StoredMacros.NONE);
  }

  private Constants(Map<String, Literal> params, String zone, StoredMacros macros) {
    this.params = params;
    this.zone = zone;
    this.macros = macros;
  }

  /** With the macros of a database. */
  public Constants withMacros(StoredMacros others) {
    return new Constants(params, zone, others);
  }

  /** An environment with these added. */
  public Environment addTo(Environment tables) {
    Environment environment = tables.withZone(zone).withMacros(macros);
    for (Map.Entry<String, Literal> param : params.entrySet()) {
      environment = environment.withParam(param.getKey(), param.getValue());
    }
    return environment;
  }
}
