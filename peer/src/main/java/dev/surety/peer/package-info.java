/** Real Spark, with Delta and Iceberg, as the other party in tests and benchmarks. */
package dev.surety.peer;
