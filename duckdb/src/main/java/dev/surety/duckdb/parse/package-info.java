/** DuckDB as the parser and type checker of SQL, and as the reader of schemas. */
package dev.surety.duckdb.parse;
