/** The catalogue's entries for comparisons, connectives and choices, on values of every type. */
package dev.surety.core.function.logic;
