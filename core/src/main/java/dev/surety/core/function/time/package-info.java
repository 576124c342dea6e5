/** Catalogue entries for dates, timestamps and intervals. */
package dev.surety.core.function.time;
