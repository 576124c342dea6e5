/**
 * Writes a plan as SQL that has the plan's meaning and types, and keeps its guards.
 *
 * <p>{@link dev.surety.sql.write.SqlWriter} is the entry point. {@code Survey} lists the plans that
 * a query is made of, {@code Fences} finds where an optimizer must be stopped from moving a filter,
 * and {@code RelWriter} folds plan nodes into as few SELECTs as is exact. What DuckDB alone needs
 * is in the {@code DuckDb...} classes.
 */
package dev.surety.sql.write;
