/** The catalogue: all that Surety knows of each function, cast and operator, in one entry each. */
package dev.surety.core.function;
