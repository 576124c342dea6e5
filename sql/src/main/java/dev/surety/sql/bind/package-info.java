/**
 * Reads SQL and clauses into typed plans. DuckDB parses the text and chooses each overload; this
 * package resolves names by DuckDB's rules and builds the plan. Start at {@link
 * dev.surety.sql.bind.SqlReader}.
 */
package dev.surety.sql.bind;
