/** Text that knows its place in a file, and the diagnostics that point at it. */
package dev.surety.internal.text;
