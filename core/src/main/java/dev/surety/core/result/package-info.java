/** What the prover says of a model. */
package dev.surety.core.result;
