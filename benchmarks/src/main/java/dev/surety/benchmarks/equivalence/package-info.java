/** Holds the SQL that is written from a plan against the text that the plan was read from. */
package dev.surety.benchmarks.equivalence;
