/**
 * Tables that are a log of Parquet files, as Delta and Iceberg are. A format says which files hold
 * the rows and commits lists of files; it never reads or writes a row.
 */
package dev.surety.core.store;
