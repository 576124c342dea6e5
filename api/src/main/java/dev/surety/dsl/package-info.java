/**
 * Queries as dataframes. A {@link dev.surety.dsl.Frame} is a query, an {@link
 * dev.surety.dsl.Expression} is a value in it, and {@link dev.surety.dsl.Functions} has the static
 * methods to import.
 *
 * <p>Names, types and implicit casts are those of DuckDB's SQL. Every object is immutable, may be
 * used many times, and is safe to share between threads.
 */
package dev.surety.dsl;
