/** The catalogue's entries for arithmetic, mathematical functions and casts among numbers. */
package dev.surety.core.function.number;
