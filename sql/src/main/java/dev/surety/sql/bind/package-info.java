/**
 * Reads SQL and clauses into typed plans. DuckDB parses the text and chooses each overload; this
 * package resolves names by DuckDB's rules and builds the plan. Start at {@link
 * dev.surety.sql.bind.SqlReader}.
 *
 * <p>A program may also build a query without text, as a {@link dev.surety.sql.bind.Relation} of
 * {@link dev.surety.sql.bind.Syntax}, which the same code binds.
 */
package dev.surety.sql.bind;
