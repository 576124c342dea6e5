/**
 * Decides the clauses and safety of models, by facts, then the solver, then a search for
 * counterexamples.
 */
package dev.surety.core.prove;
