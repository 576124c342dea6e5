/** Catalogue entries for text: its functions, its patterns, and the casts to and from it. */
package dev.surety.core.function.text;
