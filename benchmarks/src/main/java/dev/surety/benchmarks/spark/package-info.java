/** The way to real Spark, which module {@code peer} runs in a process of its own. */
package dev.surety.benchmarks.spark;
