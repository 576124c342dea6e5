/**
 * Reads and writes the rows of tables that are lists of Parquet files. It is all SQL: no row passes
 * through the JVM. Within the package, a query's columns are named c0, c1 and so on.
 */
package dev.surety.duckdb.table;
