/**
 * The prover's second tier: rows of a plan described by the input rows behind them.
 *
 * <p>A {@code Row} is a description, in SMT terms, that may or may not denote a real row of its
 * {@code Relation}. What holds of some row is stated of a Skolem row. What holds of all rows is
 * stated of the rows described so far, in passes. Every axiom is true of tables of any size, so an
 * unsatisfiable goal is a proof, while a model is only a suggestion.
 */
package dev.surety.core.witness;
