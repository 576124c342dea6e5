/** Refreshes under failures, kills and races, and their speed beside Spark and DuckDB. */
package dev.surety.benchmarks.refresh;
