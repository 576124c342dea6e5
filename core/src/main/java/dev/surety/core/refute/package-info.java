/** The search for counterexamples: small source tables that break a clause or reach a fault. */
package dev.surety.core.refute;
