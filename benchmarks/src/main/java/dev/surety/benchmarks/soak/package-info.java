/**
 * A hunt for false proofs and wrong rows: random pipelines run on random data, and all that the
 * prover says of them is held against the rows that DuckDB gives.
 */
package dev.surety.benchmarks.soak;
