/** The check of generated inputs, and of the proofs on them, over a labelled corpus. */
package dev.surety.benchmarks.cases;
