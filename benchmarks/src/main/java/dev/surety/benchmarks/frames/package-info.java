/** The queries of TPC-H, written in the dataframe DSL. */
package dev.surety.benchmarks.frames;
