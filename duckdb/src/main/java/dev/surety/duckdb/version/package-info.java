/** What a refresh asks of sources and sinks: rows at a version, and the change since another. */
package dev.surety.duckdb.version;
