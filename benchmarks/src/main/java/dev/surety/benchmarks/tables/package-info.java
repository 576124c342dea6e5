/** Checks on tables that other tools wrote. */
package dev.surety.benchmarks.tables;
