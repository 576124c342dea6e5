/** The catalogue of aggregate and window functions. */
package dev.surety.core.function.aggregate;
