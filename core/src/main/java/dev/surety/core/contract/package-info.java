/** Clauses, and the sources and models that they bind. */
package dev.surety.core.contract;
