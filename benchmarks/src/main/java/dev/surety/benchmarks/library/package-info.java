/** What the Java API costs a long-lived program, in time and in memory. */
package dev.surety.benchmarks.library;
