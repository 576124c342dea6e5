/**
 * Copies the rows of sources into DuckDB without changing a value.
 *
 * <p>A {@code Format} binds a file's own columns to the declared ones, which gives a {@code Part}.
 * Each column of a part has a {@code Conversion}, which casts its values and tests that the cast
 * lost nothing. The {@code Copier} runs those in one scan, and looks closer only if that fails.
 */
package dev.surety.duckdb.source;
