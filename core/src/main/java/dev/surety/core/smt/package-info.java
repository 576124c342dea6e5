/** Quantifier-free formulas, their SMT-LIB text, and the solvers that read it. */
package dev.surety.core.smt;
