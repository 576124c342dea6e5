/** Runs plans on the few rows of a counterexample, in a database that can reach nothing else. */
package dev.surety.duckdb.replay;
