/** Generates TPC-H and TPC-DS data, into DuckDB or into files. */
package dev.surety.benchmarks.data;
