/** The places where a plan may raise, or depend on ties, and the rows on which it may. */
package dev.surety.core.hazard;
