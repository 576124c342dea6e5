package dev.surety;

/** Whose rules give a step its meaning. Only {@link #REFERENCE} is supported yet. */
public enum Semantics {
  /** DuckDB's values, but raising wherever engines disagree. This is the default. */
  REFERENCE,
  /** DuckDB's own. */
  DUCKDB,
  /** Polars's own. */
  POLARS,
  /** Those of the Substrait specification. */
  SUBSTRAIT
}
