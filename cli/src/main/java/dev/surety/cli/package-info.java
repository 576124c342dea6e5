/** The {@code surety} command, a client of the public API. */
package dev.surety.cli;
