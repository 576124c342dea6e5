/** What is known of one value: as a set, for the facts, and as SMT terms, for the solver. */
package dev.surety.core.value;
