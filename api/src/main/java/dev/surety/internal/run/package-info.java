/** Takes a verified model to its rows. Not part of the public API. */
package dev.surety.internal.run;
