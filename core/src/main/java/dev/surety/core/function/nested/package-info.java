/** Catalogue entries for lists, structs, maps and JSON, whose values are opaque. */
package dev.surety.core.function.nested;
