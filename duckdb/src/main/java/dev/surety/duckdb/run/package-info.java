/** DuckDB as the engine of a run. */
package dev.surety.duckdb.run;
